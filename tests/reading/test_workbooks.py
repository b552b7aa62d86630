import io
import zipfile
from datetime import date, datetime, time

import openpyxl

HEADER = ["White", "Black", "Result"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_typed_cells_read_as_they_are_shown(read):
    rows = [[date(2026, 1, 2), time(9), 7, "Ben", 0.5], ["3 Jan 2026", time(19, 30), 123456789012345, 7, True]]
    found = read(workbook(Games=[["Date", "Time", *HEADER], *rows]))
    assert found.games == [("7", "Ben", 0.5), ("123456789012345", "7", 1)]
    assert found.times == [datetime(2026, 1, 2, 9), datetime(2026, 1, 3, 19, 30)]


def test_a_bad_row_has_the_number_that_the_spreadsheet_shows(read):
    book = workbook(Games=[[], [], [None, *HEADER], [None, "Ana", "Ben", 1], [], [None, "Ana", "Ben", "wim"]])
    assert read.refusal(book, name="club.xlsx").startswith('club.xlsx, row 6: "wim"')


def test_a_score_that_the_spreadsheet_made_a_date_is_explained(read):
    assert "the spreadsheet changed a score" in read.refusal(workbook(Games=[HEADER, ["Ana", "Ben", date(2026, 3, 1)]]))


def test_the_one_sheet_of_games_is_found_among_others(read):
    table = [["Name", "Wins", "Losses"], ["Ana", 1, 0]]
    found = read(workbook(Table=table, Empty=[], Next=[HEADER], Games=[HEADER, ["Ana", "Ben", 1]]))
    assert found.games == [("Ana", "Ben", 1)]
    assert "sheet Games" in found.note


def test_several_sheets_of_games_must_be_chosen_between(read):
    book = workbook(May=[HEADER, ["Ana", "Ben", 1]], June=[HEADER, ["Cy", "Ben", 1]])
    assert '--sheet "May" --sheet "June"' in read.refusal(book)
    assert read(book, sheets=("june",)).firsts == ["Cy"]
    assert read(book, sheets=("May", "June")).firsts == ["Ana", "Cy"]
    assert 'no sheet "July"' in read.refusal(book, sheets=("July",))


def test_a_zip_archive_is_refused_as_one(read):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("games.csv", "Winner,Loser\nAna,Ben\n")
    assert "a zip archive" in read.refusal(file.getvalue())
