# The version manager. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/env" --override-channels --channel conda-forge mise=2026.4.3
mkdir bin
ln -s ../env/bin/mise bin/
