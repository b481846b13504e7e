"""What the report's pages say, and in which order. tests/python opens them in a browser."""

import html
import re
from pathlib import Path

import pytest
from program import DATA, ROOT, column, kybos, rows

TOO_NARROW = "Rolling agrees, but a win is too narrow to see"


def text_of(markup):
    return html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", "", markup, flags=re.S))


def chapters(page):
    """The markup of each, by its heading."""
    return {
        html.unescape(heading): markup
        for heading, markup in re.findall(r"<h2>(.*?)</h2>(.*?)(?=<h2>|$)", page.read_text(), re.S)
    }


def page_on(dice, name="mine"):
    Path(f"{name}.txt").write_text(dice)
    kybos("report", f"./{name}.txt", "--trials", "1e4", "--seed", 1)
    return Path("reports", name, "index.html")


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("all")
    # Rowett's edge of 46/1296 is then 11 standard errors, and shows whatever the seed.
    done = kybos("report", "--trials", "1e5", "--seed", 1, "--out", folder)
    assert "were sampled" in " ".join(done.stdout.split())
    assert f"{folder}/index.html" in done.stderr
    return folder


def test_the_front_page_has_a_verdict_six_stories_and_every_set(catalogue):
    page = (catalogue / "index.html").read_text()
    checks = rows((catalogue / "validation.csv").read_text())
    assert re.search(r"</h1>\s*<section>\s*<p>(\d+) results", page)[1] == str(len(checks))
    cards = re.findall(r'<section class="card".*?</section>', page, re.S)
    targets = [re.search(r'href="(.*?)/index.html#(.*?)"', card).groups() for card in cards]
    assert [name for name, _ in targets] == [
        "sicherman",
        "efron",
        "efron",
        "rowett",
        "rowett",
        "oskar",
    ]
    for card, (name, anchor) in zip(cards, targets, strict=True):
        assert f'id="{anchor}"' in (catalogue / name / "index.html").read_text()
        assert len(re.findall(r"\.(?: |$)", re.search("<p>(.*)</p>", card)[1])) == 2
        assert card.count("<svg") == 1
    assert page.count("<svg") == 6
    studied = {row["set"] for row in checks}
    assert set(re.findall(r'href="(.*?)/index.html"', page)) == studied
    records = rows((catalogue / "records.csv").read_text())
    assert len(records) == 14 and all(
        row["set"] in page and row["credit"] in page for row in records
    )
    assert studied | {row["set"] for row in records} == set(column("name", "catalog"))


def test_the_manual_lists_the_records(catalogue):
    manual = (ROOT / "docs/searching.md").read_text().replace("**", "")
    for row in rows((catalogue / "records.csv").read_text()):
        assert "| `{set}` | {dice} | {faces} | {public_faces} |".format(**row) in manual


def test_go_first_dice_lead_with_their_fairness(catalogue):
    heading, lead = next(iter(chapters(catalogue / "go-first/index.html").items()))
    assert heading == "A fair way to choose who goes first"
    assert "Every order of the players is equally likely" in text_of(lead)


def test_every_file_can_be_reached_and_no_link_is_dead(catalogue):
    linked = {
        (page.parent / target).resolve()
        for page in catalogue.rglob("*.html")
        for target in re.findall(r'href="([^"#]+)', page.read_text())
    }
    assert linked == set(catalogue.rglob("[!.]*.*"))


def test_the_audit_groups_eight_failures_into_five_errors(catalogue):
    claims = rows((catalogue / "claims.csv").read_text())
    failed = [row for row in claims if row["verdict"] == "fails"]
    sets = {"four-player", "grime", "miwin", "munoz-perera", "sicherman"}
    assert (len(failed), {row["set"] for row in failed}) == (8, sets)
    *errors, holding = map(text_of, chapters(catalogue / "claims.html").values())
    assert len(errors) == 5
    for row in failed:
        assert sum(row["claim"] in error for error in errors) == 1
        assert row["claim"] not in holding + text_of((catalogue / "index.html").read_text())


@pytest.mark.parametrize(
    ("name", "lead", "later"),
    [
        ("sicherman", "the same totals", "1/9 (11.11%), against 1/6"),
        ("sicherman", "the same totals", "x (1 + x) (1 + x + x²) (1 − x + x²) (1 − x + x²)"),
        ("efron", "No die is the best", "Toss a coin to choose between B and D"),
        ("rowett", "the circle turns round", "grows from 16.67% to 39.53%"),
        ("grime", "a circle turns round", "A beats D, D beats B, B beats E, E beats C"),
        ("oskar", "beat both opponents", "for 8 of the 21 choices"),
        ("six-player", "each of five opponents", "32,120,195,646 choices"),
    ],
)
def test_a_sets_page_has_its_point_then_the_evidence_and_the_details_last(
    catalogue, name, lead, later
):
    page = catalogue / name / "index.html"
    headings = list(chapters(page))
    assert lead in headings[0] and "<svg" in chapters(page)[headings[0]]
    # The six-player set has edges of 1/2025.
    assert headings[1] == (TOO_NARROW if name == "six-player" else "Rolling confirms it")
    assert headings[-1] == "Details"
    assert later in text_of(page.read_text())


def test_sichermans_pair_is_compared_with_2d6_and_not_with_itself(catalogue):
    checks = rows((catalogue / "validation.csv").read_text())
    (check,) = (row for row in checks if "2d6" in row["check"])
    assert (check["set"], check["df"], check["verdict"]) == ("sicherman", "10", "consistent")
    assert "beats" not in text_of((catalogue / "sicherman/index.html").read_text())


@pytest.mark.parametrize(
    ("dice", "lead", "words"),
    [
        ("X: 1 2 2 3\nY: 1 3 3 5", "Other numbers, the same totals", "(2d4)"),
        ("P: 2 4 9\nQ: 1 6 8\nR: 3 5 7", "No die is the best", "5 rolls in 9"),
        ("P: 2 4 9\nQ: 1 6 8\nR: 3 5 7\nS: 10", "Some dice beat each other", "and yet R beats P"),
        ("P: 1 4 4 4 4 4\nQ: 2 5\nR: 3 3 3 3 3 6", "With two dice each, the", "P beats Q, Q beats"),
        (f"{'x' * 50}a: 1\n{'x' * 50}b: 2", "One die beats the other", "x... beats (1) x"),
        ("low: 1 2\nhigh: 3 4", "One die beats the other", "wins every roll"),
        ("sure: 3\nwild: 1 1 1 1 1 99", "The best die does not have", "wild averages 17.333"),
        ("P: 1 4\nQ: 2 3", "No die has an advantage", "as often as it loses"),
        ("alone: 1 2 6", "What one die rolls", "3 on average"),
    ],
)
def test_a_users_set_gets_its_point_from_its_faces_and_not_its_name(dice, lead, words):
    for name in ("mine", "efron", "sicherman"):
        heading, markup = next(iter(chapters(page_on(dice, name)).items()))
        assert heading.startswith(lead) and words in text_of(markup)
        assert not Path("reports/claims.html").exists()


def test_a_page_shows_the_rolls_of_what_it_claims(catalogue):
    game = chapters(catalogue / "efron/index.html")["How to play when both pick at once"]
    row = re.search(r"all equally against C</th>(.*)", game)[1]
    exact, rolled, low, high = map(float, re.findall(r">(-?[\d.]+)%<", row))
    assert exact == -2.78 and low < exact < high and low < rolled < high
    lead, evidence, *_ = map(text_of, chapters(catalogue / "five-player/index.html").values())
    assert re.search(r"take (\w+), which", lead)[1] + " over D0" in evidence


def test_pages_do_not_claim_agreement_from_too_few_rolls():
    kybos("report", "rowett", "--trials", 3, "--seed", 1)
    assert list(chapters(Path("reports/rowett/index.html")))[1] == "Too few rolls to be sure"
    assert "too few to tell" in Path("reports/index.html").read_text()


@pytest.mark.parametrize(("name", "trials"), [("efron", 12), ("efron", 1000), ("sicherman", 300)])
def test_rolls_that_would_fit_quite_other_chances_confirm_nothing(name, trials):
    kybos("report", name, "--trials", trials, "--seed", 1)
    assert list(chapters(Path("reports", name, "index.html")))[1] == "Too few rolls to be sure"


def test_a_win_that_the_rolls_cannot_show_is_credited_to_arithmetic():
    # The edge is 1/1001, and a million trials leave its interval at about 4/1000 each way.
    kybos("report", "d1001", "d1000", "--trials", "1e6", "--seed", 1)
    evidence = chapters(Path("reports/dice/index.html"))[TOO_NARROW]
    assert "arithmetic proves that d1001 beats d1000" in evidence


def test_a_winner_with_less_than_half_of_the_rolls_is_explained(catalogue):
    said = "a winner need not win more than half"
    assert said in (catalogue / "miwin/index.html").read_text()  # 17 of 36
    assert said not in (catalogue / "rowett/index.html").read_text()


def test_names_with_commas_stay_apart_in_a_sentence():
    page = page_on("Red, big: 2 4 9\nQ: 1 6 8\nR: 3 5 7")
    assert "“Red, big” beats Q, Q beats R, and yet R beats “Red, big”." in page.read_text()


def test_a_result_too_one_sided_to_test_is_named_and_casts_no_doubt_on_the_rest():
    evidence = chapters(page_on("P: 1 3 5\nQ: 0 1"))["Rolling confirms it"]
    assert "cannot promise for P against Q with" in evidence


def test_a_circle_of_some_dice_does_not_stand_for_all():
    page = page_on("P: 12 14 19\nQ: 11 16 18\nR: 13 15 17\nS: 0")
    assert "every other die loses to some die too" in chapters(page)["No die is the best"]


def test_report_fails_when_a_check_is_rejected():
    # At this level about three reports in five have a rejection.
    job = ("report", "d2", "d3", "--trials", 1000, "--alpha", 0.9, "--out", ".", "--format", "csv")
    outcomes = set()
    for seed in range(20):
        run = kybos(*job, "--seed", seed, code=(0, 1))
        pages = [Path(name).read_text() for name in ("index.html", "dice/index.html")]
        outcomes.add((run.returncode, "rejected" in run.stdout, *("REJECTED" in p for p in pages)))
    assert outcomes == {(0, False, False, False), (1, True, True, True)}


def test_the_tables_of_a_users_set():
    kybos("report", DATA / "sets/typed.txt", "--trials", "1e5", "--seed", 1)
    checks = rows(Path("reports/validation.csv").read_text())
    assert [row["verdict"] for row in checks] == ["consistent"] * 14
    assert len(rows(Path("reports/typed/pairs_ten_rounds.csv").read_text())) == 3
