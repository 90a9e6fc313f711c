"""`python -m downrange` is the `downrange` command."""

from _downrange_command import main

if __name__ == "__main__":
    main()
