# GitHub's command line, which opens a pull request on a test's own server. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/env" --override-channels --channel conda-forge gh=2.102.0
mkdir bin
ln -s ../env/bin/gh bin/
