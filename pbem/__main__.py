"""`python -m pbem`, for machines where scripts are not on the path."""

from pbem.cli import main

main()
