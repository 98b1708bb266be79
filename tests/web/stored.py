"""What a page has stored, and ways to give it something."""

import json

from playwright.sync_api import expect

from fan.saves.keys import page_of
from tests.saves.device import backup_of

# With the journal laid over the database, as the next start would lay it.
READ = """key => {
  const journals = Object.keys(localStorage).filter(name => name.includes(":unsaved:"));
  const change = journals.map(name => JSON.parse(localStorage[name])[key]).find(Boolean);
  return JSON.parse((change ? change[1] : self.savedGames.get(key)) ?? "null");
}"""


def round_key(player_id, variant, code):
    return f"round:{player_id}:{variant.key}:{page_of(code)}:{code}"


def saved_round(page, player_id, variant, code):
    """The stored form of a game that the page has at hand."""
    return page.evaluate(READ, round_key(player_id, variant, code))


def wait_until_saved(page, journals=0):
    """`journals` is how many other tabs cannot save."""
    count = "Object.keys(localStorage).filter(key => key.includes(':unsaved:')).length"
    page.wait_for_function(f"() => {count} == {journals}")


def storing(values):
    """A script that fills localStorage before the first visit, as an earlier version left it."""
    text = json.dumps(values)
    return f"if (location.host && !localStorage.length) Object.assign(localStorage, {text})"


def choose_file(player, text):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": text.encode()}
    player.page.locator("#backup-file").set_input_files(file)


def bring(player, session):
    """Imports all that a pretend device holds."""
    player.press("Settings")
    choose_file(player, backup_of(session))
    expect(player.page.locator("#backup-result")).to_contain_text("Imported.")
    player.press("Close")
    return player
