import sys

from gbforge.cli import main

sys.exit(main())
