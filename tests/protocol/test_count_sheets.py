import pytest

from upcard_protocol.count_sheets import read_index_sheet, read_tag_sheet
from upcard_protocol.counts import COUNTS, Count
from upcard_protocol.mistake import Mistake

PLAYS = {"16 T stand": 0, "13 2 hit below": -1, "TT 6 split": 4, "insurance": 1.4}


@pytest.mark.parametrize(
    "text",
    [
        'Hand,Upcard,Move,Index\n16,10,Stand,0\n13,2,Hit below,-1\n"10,10",6,Split,+4\n'
        "Insurance,A,,1.4",
        "Hand,Upcard,Move,Index\n16,10,S,0\n13,2,H,<-1\n10,10,6,P,4+\nInsurance,,,1.4",
        "My 18\n\n16 v 10,stand,0\n13v2,hit below,\u22121\nT,T,6,split,4\ninsurance,1.4\n"
        "For 6 decks",
        "#;True count;When;Action;Player hand;Dealer card;Notes\n1;0;>=;Stand;Hard 16;T;often\n"
        "2;-1;<;Hit;13;2;\n3;4;>=;Split;10,10;6;\n4;1,4;>=;Insure;Any;Ace;\n;;;;;;",
    ],
)
def test_index_plays_as_people_keep_them(text):
    assert read_index_sheet(text, "mine.csv").written() == PLAYS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("16,10,Stnad,0", "the nearest is stand"),
        ("16,10,Stand,", "'' is not a number"),
        ("A7,A,Stand,", "'' is not a number"),
        ("16,10,,0", "write a hand, an upcard and a move"),
        ("13,2,Hit,-1", "write hit below"),
        ("16,10,Stand,>0", "write >= or <"),
        ("20,5,Split,5", "only a pair can be split"),
        ("Insurance,A,,1,4", "more fields than the header"),
    ],
)
def test_a_bad_play_is_named_with_its_line(row, cause):
    with pytest.raises(Mistake, match=f"mine.csv:2: .*{cause}"):
        read_index_sheet(f"Hand,Upcard,Move,Index\n{row}", "mine.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Card,Tag\nA,-1\n2,+0.5\n3,1\n4,1\n5,1.5\n6,1\n7,.5\n8,0\n9,-0.5\n10,-1\nK,-1",
        "Halves\n2;0,5\n3-4;1\n5;1,5\n6;1\n7;0,5\n9;-0,5\n10-A;-1",
        "System,2,3,4,5,6,7,8,9,10,J,Q,K,Ace\nHalves,.5,1,1,1.5,1,.5,0,-.5,-1,-1,-1,-1,-1",
        "Tag,Card\n.5,2\n1,3-4\n1.5,5\n1,6\n.5,7\n-.5,9\n-1,10-A",
        "-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1",
    ],
)
def test_tags_as_people_keep_them(text):
    assert Count(tags=read_tag_sheet(text, "mine.csv")).tags == Count(**COUNTS["halves"]).tags


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,1,1,1,1,0,0,0,-1,-1", "may begin with the ace or the two"),
        ("2-6,7-9,10-A\n1,0,-1\n2,0,-2", "2 has two tags"),
        ("2-6,7-9,10-A\n1,-1", "do not line up"),
        ("A,-1\nX,1", "'X,1' is not a card and its tag"),
        ("Card,Tag", "it has no tags"),
    ],
)
def test_bad_tags_name_the_cause(text, cause):
    with pytest.raises(Mistake, match=cause):
        read_tag_sheet(text, "mine.csv")
