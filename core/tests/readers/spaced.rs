use crate::{grid, message};

#[test]
fn a_pdfs_text_is_labels_and_then_figures() {
    let text =
        "Revenue by region, 2024\nRegion 2023 2024\nNorth West $ 1,702.5 (12.4)\nSouth – 45 (12%)\nSource: us 2024";
    let expected = [
        ["Revenue by region, 2024", "", ""],
        ["Region", "2023", "2024"],
        ["North West", "$ 1,702.5", "(12.4)"],
        ["South", "–", "45 (12%)"],
        ["Source: us 2024", "", ""],
    ];
    assert_eq!(grid(text), expected);
}

#[test]
fn headings_are_split_at_capitals_or_words() {
    let header = |line: &str| grid(format!("{line}\nOld Quay 4 2\nFerry 1 6")).remove(0);
    assert_eq!(header("Team Goals scored Time (min)"), ["Team", "Goals scored", "Time (min)"]);
    assert_eq!(header("Q1 2023 Q2 2023"), ["", "Q1 2023", "Q2 2023"]);
    assert_eq!(header("team won lost"), ["team", "won", "lost"]);
    assert_eq!(header("How the teams have done"), ["How the teams have done", "", ""]);
    assert_eq!(grid("Fruit Price\nGreen apple 3\nPear 5")[1], ["Green apple", "3"]);
}

#[test]
fn figures_may_label_the_rows() {
    let expected = [["Year", "Won", "Lost"], ["2023", "4", "2"], ["2024", "1", "6"], ["Total", "5", "8"]];
    assert_eq!(grid("Year Won Lost\n2023 4 2\n2024 1 6\nTotal 5 8"), expected);
}

#[test]
fn a_row_with_too_few_figures_is_an_error_and_not_a_guess() {
    let message = message("Team Won Lost\nBay 4 2\nQuay 3\nFerry 1 6");
    assert!(message.starts_with("line 3: most rows end in 2 figures and this one in 1"), "{message}");
}

#[test]
fn aligned_columns_keep_their_gaps() {
    let text = "Staff\n            Town         Age\nAnn Lee     Oslo          41\nBo                         9\nCy          St Ives";
    let expected =
        [["Staff", "", ""], ["", "Town", "Age"], ["Ann Lee", "Oslo", "41"], ["Bo", "", "9"], ["Cy", "St Ives", ""]];
    assert_eq!(grid(text), expected);
}

#[test]
fn spaces_do_not_split_what_has_a_separator_or_one_column() {
    assert_eq!(grid("Day of year,Sales\nJan 1,100\nFeb 2,200")[1], ["Jan 1", "100"]);
    assert_eq!(grid("Name,   Age\nAda,    36\nBo,     41")[1], ["Ada", "36"]);
    assert_eq!(grid("Road name\nRoute 66\nRoute 12")[1], ["Route 66"]);
    assert_eq!(grid("Start date\n3 Jan 2020\n4 Feb 2021")[1], ["3 Jan 2020"]);
}
