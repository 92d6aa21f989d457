"""Tables in the scenes’ texts: `finding` lists them, `rows` has their chances, and `rolling` rolls on one."""
