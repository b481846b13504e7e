import pytest
from playwright.sync_api import sync_playwright
from tool import Tool, launch


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def new_tool(browser):
    """Makes the page of another user. None may make a request, open a dialog or throw."""
    contexts = []
    faults = []

    def on_request(request):
        if not request.url.startswith(("file:", "blob:", "data:", "about:")):
            faults.append(request.url)

    def on_dialog(dialog):
        if dialog.type != "confirm":
            faults.append(dialog.message)
        dialog.accept()

    def make(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", on_request)
        page.on("dialog", on_dialog)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        return Tool(page)

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def tool(new_tool):
    return new_tool()
