import sys

from assistant.frontends.cli import main

sys.exit(main())
