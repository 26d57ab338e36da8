import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def chromium():
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not installed:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium", "--only-shell"], check=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed, args=["--disable-quic"])
        yield browser
        browser.close()
