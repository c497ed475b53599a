from decimal import Decimal

from sqlalchemy import JSON, Column, String
from sqlalchemy.ext.mutable import MutableDict
from sqlalchemy.orm import registry
from sqlmodel import Field, Relationship

from models.db.table import Table


class TeamsTable(Table, registry=registry()):
    """Apart from Steward's own, which must match the migrations."""


class Shelf(TeamsTable, table=True):
    id: int = Field(primary_key=True)
    label: str = Field(sa_column=Column("other name", String))
    price: Decimal = Field(max_digits=6, decimal_places=2)
    notes: dict = Field(default={}, sa_column=Column(MutableDict.as_mutable(JSON)))
    boxes: list["Box"] = Relationship()


class Box(TeamsTable, table=True):
    id: int = Field(primary_key=True)
    shelf_id: int = Field(foreign_key="shelf.id")


def test_a_teams_table_may_use_all_of_sqlalchemy(database):
    with database.write() as session:
        TeamsTable.metadata.create_all(session.connection())
        session.add(Shelf(id=1, label="top", price=Decimal("1.50"), boxes=[Box(id=2)]))
    with database.write() as session:
        shelf = session.get_one(Shelf, 1)
        shelf.notes["dusty"] = True
    with database.read() as session:
        shelf = session.get_one(Shelf, 1)
        assert shelf.model_dump() == {"id": 1, "label": "top", "price": Decimal("1.50"), "notes": {"dusty": True}}
        assert [box.id for box in shelf.boxes] == [2]


def test_rows_do_not_share_a_default():
    first, second = (Shelf(id=number, label="", price=0) for number in (1, 2))
    first.notes["dusty"] = True
    assert second.notes == {}
