# A real clean and smudge filter, for patches and commits. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/env" --override-channels --channel conda-forge git-lfs=3.7
mkdir bin
ln -s ../env/bin/git-lfs bin/
