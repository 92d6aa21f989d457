import sys

from gmscreen.cli import main

sys.exit(main())
