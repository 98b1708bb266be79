import pytest

from web.site import BuildError
from web.site.languages.prose import messages, translate


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>One\n  <em class='x'>whole</em> sentence.</p>", ["One <em>whole</em> sentence."]),
        ("<button>{{icon:x}}<span>Hint<small>Free</small></span></button>", ["Hint", "Free"]),
        ("<button>{{icon:x}}Export</button>", ["Export"]),
        ("<p>Wins {{rate}} of deals</p>", ["Wins {{rate}} of deals"]),
        ("<label>Name <input placeholder='Ada' id='name'></label>", ["Name", "Ada"]),
        ("<dt><kbd>U</kbd> or <kbd>Z</kbd></dt>", ["<kbd>U</kbd> or <kbd>Z</kbd>"]),
        ("<p><kbd>Enter</kbd> <kbd>F</kbd> 0:00 {{cards}}</p>", ["Enter"]),
        ("<p title='Tip'>See <a title='More'>this</a></p>", ["Tip", "See <a>this</a>", "More"]),
        ("<p translate='no'>PySolFC</p><script>let a</script><!-- Note -->", []),
    ],
)
def test_what_counts_as_a_message(markup, expected):
    assert messages(markup) == expected


def test_a_translation_may_reorder_elements_and_stays_text():
    markup = '<p title="Tip">A <a href="x">link</a> of <span id="game"></span></p>'
    words = {
        "Tip": '"1" < 2',
        "A <a>link</a> of <span></span>": "<span></span> & <a onclick='f()'>lien</a>",
    }
    assert translate(markup, words.get) == (
        '<p title="&quot;1&quot; &lt; 2"><span id="game"></span> &amp; <a href="x">lien</a></p>'
    )


@pytest.mark.parametrize("translation", ["lien", "<a>lien", "<a>lien</a><script></script>"])
def test_a_translation_that_changes_the_tags_stops_the_build(translation):
    with pytest.raises(BuildError):
        translate("<p>A <a>link</a></p>", lambda _: translation)
