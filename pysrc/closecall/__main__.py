import sys

from closecall.cli import main

sys.exit(main())
