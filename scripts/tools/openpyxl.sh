# A virtual environment with openpyxl, which writes and reads workbooks independently of bl.
python3 -m venv .
bin/pip install --quiet --disable-pip-version-check openpyxl==3.1.5
