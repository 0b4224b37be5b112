"""What curators do with collections: feature them, and answer reports of their words."""

from core.stale_forms import Snapshot
from curation.models import ImportJob, Report
from game_collections.editing import edit
from game_collections.models import Collection
from games.engine.generator import generate
from services.deletion import delete_player
from solves.models import Attempt
from tests import factories
from tests.curation.admin_pages import HISTORY, QUEUE, import_file
from tests.reading import client_of, read

LIST = "/admin/game_collections/collection/"


def press(client, button, collection):
    """On a page that showed the collection as this object has it."""
    shown = {"shown": Snapshot.of([collection]).token}
    return client.post(f"{QUEUE}do/{button}/{collection.pk}/", shown, follow=True).text


def where_listed(collection):
    pages = ("/", "/collections/")
    return [page for page in pages if collection.get_absolute_url() in read(None, page).links()]


def test_only_a_link_finds_one_until_it_is_featured(client, curator_client, pack):
    assert where_listed(pack) == []
    assert pack.title not in curator_client.get(LIST).text
    link = f"https://example.org{pack.get_absolute_url()}?x=1"
    assert pack.title in curator_client.get(LIST, {"q": link}).text
    press(curator_client, "feature", pack)
    assert where_listed(pack) == ["/", "/collections/"]
    assert client.get("/api/v1/featured/").json()["results"][0]["code"] == pack.code
    assert "featured already" in press(curator_client, "feature", pack)
    press(curator_client, "unfeature", pack)
    assert where_listed(pack) == []


def test_an_edit_takes_it_off_until_a_curator_has_seen_that_edit(curator_client, player, pack):
    press(curator_client, "feature", pack)
    edit(player, pack, {"title": pack.title})
    assert where_listed(pack)
    edit(player, pack, {"note": "Something new"})
    assert where_listed(pack) == []
    assert "Edited collections" in curator_client.get("/admin/").text
    assert "has changed since" in press(curator_client, "feature", pack)
    assert where_listed(pack) == []
    pack.refresh_from_db()
    press(curator_client, "feature", pack)
    assert where_listed(pack)
    assert not Collection.objects.waiting().exists()


def test_strangers_who_play_a_featured_one_are_counted_but_not_named(curator_client, player, pack):
    press(curator_client, "feature", pack)
    start = {"game": pack.games()[0].code, "collection": pack.code}
    client_of(factories.make_player("Stranger")).post("/start/", start)
    press(curator_client, "unfeature", pack)
    text = read(player, pack.get_absolute_url()).text
    assert "1 started" in text
    assert "Stranger" not in text


def test_a_stranger_stays_unnamed_if_the_owner_edits_it_while_they_play(
    curator_client, player, pack
):
    def press_button(page, name):
        hidden = {
            one.attributes["name"]: one.attributes.get("value", "")
            for one in page.all("input")
            if "name" in one.attributes
        }
        client_of(stranger).post("/start/", hidden | page.form_data(name))
        return factories.complete(Attempt.objects.latest("pk")).get_absolute_url()

    press(curator_client, "feature", pack)
    stranger = factories.make_player("Stranger")
    stale = read(stranger, pack.get_absolute_url())
    edit(player, pack, {"note": "Who is there?"})
    result = press_button(stale, "Start")
    press_button(read(stranger, result), "Next puzzle: 2 of 3")
    text = read(player, pack.get_absolute_url()).text
    assert text.count("1 started · 1 solved") == 2
    assert "Stranger" not in text


def test_an_import_becomes_a_featured_collection(curator_client):
    puzzles = [generate("easy", f"file {number}").puzzle for number in range(3)]
    assert "Feature these games" in import_file(curator_client, "\n".join(puzzles)).text
    url = f"{LIST}from-import/{ImportJob.objects.get().pk}/"
    assert "visible character" in curator_client.post(url, {"title": " "}, follow=True).text
    curator_client.post(url, {"title": "From the bank"})
    collection = Collection.objects.get()
    assert [game.puzzle for game in collection.games()] == puzzles
    assert where_listed(collection)


def test_reported_words_are_hidden_and_can_be_given_back(api_as, curator_client, player, pack):
    press(curator_client, "feature", pack)
    reporter = api_as(factories.make_player())
    (target,) = reporter.get("/api/v1/reports/", {"collection": pack.code}).json()["results"]
    reporter.post("/api/v1/reports/", {"ticket": target["ticket"]})
    assert "Aunt May" in curator_client.get(QUEUE).text
    press(curator_client, "hide-words", pack)
    assert Report.objects.get().outcome == "hidden"
    assert where_listed(pack) == []
    for path in (pack.get_absolute_url(), f"/api/v1/collections/{pack.code}/"):
        text = client_of(None).get(path).text
        assert pack.title not in text
        assert pack.author not in text
    pack.refresh_from_db()
    assert "cannot be featured" in press(curator_client, "feature", pack)
    press(curator_client, "restore-words", pack)
    assert pack.title in read(None, pack.get_absolute_url()).text
    delete_player(player)
    assert pack.title not in curator_client.get(HISTORY).text
    assert not Report.objects.exists()
