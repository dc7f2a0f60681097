# The shell of macOS, in which agents run their commands there. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/env" --override-channels --channel conda-forge zsh=5.9
mkdir bin
ln -s ../env/bin/zsh bin/
