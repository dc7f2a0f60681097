# CMake and CTest, from their makers' package on PyPI. Needs Python, make and a C compiler.
python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --target package cmake==4.1.2
ln -s package/cmake/data/bin bin
