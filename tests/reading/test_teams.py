import pytest


@pytest.mark.parametrize("evidence", ["Ana,Ed", "Ben/Ana,Ed/Flo"])
def test_a_slash_makes_a_team_where_a_member_plays_alone_or_on_both_sides_of_one(read, evidence):
    found = read(f"Winner,Loser\nAna / Ben,Cy/Di\n{evidence}\n")
    assert found.placings[0] == "Ana+Ben > Cy+Di"
    assert "X/Y as a team" in found.note


def test_otherwise_a_slash_is_part_of_a_name(read):
    assert read("Winner,Loser\nBodø/Glimt,Molde\norg/small,org/large\n").firsts == ["Bodø/Glimt", "org/small"]


def test_an_option_overrides_the_file(read):
    assert read("Winner,Loser\nAna/Ben,Cy/Di\n", teams=True).placings == ["Ana+Ben > Cy+Di"]
    assert read("Winner,Loser\nAna/Ben,Ana\n", teams=False).games == [("Ana/Ben", "Ana", 1)]


def test_and_never_splits(read):
    assert read("Winner,Loser\nAna & Ben,Ana\nAna and Ben,Ben\n", teams=True).firsts == ["Ana & Ben", "Ana and Ben"]
