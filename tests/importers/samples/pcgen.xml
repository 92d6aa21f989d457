<?xml version="1.0" encoding="UTF-8"?>
<character>
  <basics>
    <name>Oda Flint</name>
    <move><move><name>Fly</name><rate>60 ft.</rate></move><move><name>Walk</name><rate>20 ft.</rate></move></move>
    <size><long>Small</long></size>
  </basics>
  <abilities>
    <ability><name><short>STR</short></name><score>8</score></ability>
    <ability><name><short>DEX</short></name><score>16</score></ability>
    <ability><name><short>CON</short></name><score>*</score></ability>
    <ability><name><short>INT</short></name><score>14</score></ability>
    <ability><name><short>WIS</short></name><score>10</score></ability>
    <ability><name><short>CHA</short></name><score>12</score></ability>
  </abilities>
  <skills>
    <skill><name>Craft (Untrained)</name><ranks>0.0</ranks><mod>2</mod><skill_mod>2</skill_mod></skill>
    <skill><name>Open Lock</name><ranks>4.5</ranks><mod>3 </mod><skill_mod>7</skill_mod></skill>
    <skill><name>Swim</name><ranks>0.0</ranks><mod>-1</mod><skill_mod>-1</skill_mod></skill>
  </skills>
  <saving_throws><saving_throw><name><long>fortitude</long></name><total>+2</total></saving_throw></saving_throws>
</character>
