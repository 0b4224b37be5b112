from tests.backup.sites import Installation


def test_a_full_site_goes_to_postgresql_and_back_and_its_players_play_on(tmp_path, postgres, file):
    laptop = Installation(tmp_path / "laptop")
    laptop.command("migrate")
    held = laptop.call("population", "populate")
    before = laptop.call("population", "contents")
    assert [table for table, rows in before.items() if not rows] == []

    # Three machines on one database, each with a key file of its own.
    url = postgres.create_database()
    restorer, school, keeper = (
        Installation(tmp_path / name, DATABASE_URL=url) for name in ("restorer", "school", "keeper")
    )
    laptop.command("backup", file)
    restorer.command("restore", file)
    assert school.call("population", "contents") == before

    home = Installation(tmp_path / "home")
    keeper.command("backup", file)
    home.command("restore", file)
    assert home.call("population", "contents") == before

    assert len({(site.folder / "secret_key").read_text() for site in (laptop, school, home)}) == 3
    school.call("population", "revisit", held)
    home.call("population", "revisit", held)
