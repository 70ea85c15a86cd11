//! Tables as people save them.

use std::io::{self, Read};

use super::{assert_mentions, utf16};
use crate::limits::ROW_BYTES;
use crate::syntax::table::{Budgets, Cells, Chunk, Reader, SAMPLE_BYTES, TableError};

/// The header, then for each row its numbers or its error, and its cells.
fn read(input: impl Read) -> Result<(Vec<String>, Vec<[String; 2]>), TableError> {
    let mut reader = Reader::open(input, Budgets::Copied)?;
    let layout = reader.layout().clone();
    let (mut chunk, mut cells, mut rows) = (Chunk::default(), Cells::default(), Vec::new());
    while reader.read(&mut chunk, 7)? > 0 {
        for row in chunk.rows() {
            let answer = layout.parse(row, &mut cells).map_or_else(
                |error| error.to_string(),
                |v| {
                    [v.p, v.q, v.lambda]
                        .iter()
                        .chain(&v.mu)
                        .map(ToString::to_string)
                        .collect::<Vec<_>>()
                        .join(" ")
                },
            );
            assert_eq!(cells.iter().len(), layout.header().len());
            rows.push([answer, cells.iter().collect::<Vec<_>>().join("|")]);
        }
    }
    Ok((layout.header().to_vec(), rows))
}

fn answers(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let bytes = bytes.as_ref();
    let (_, rows) =
        read(bytes).unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes)));
    rows.into_iter().map(|[answer, _]| answer).collect()
}

#[test]
fn every_form_gives_the_same_numbers() {
    for text in [
        "p,q,lambda\n1,2,0.9\n3,2.5,1.125\n",
        "p;q;lambda\n1;2;0,9\n3;2,5;1,125",
        "p\tq\tλ\n1\t2\t0,9\n3\t2,5\t1,125\n",
        "p\t\tq\tλ\n1\t2\t\t0.9\n3\t2.5\t1.125\n",
        "  p   q  lambda\n  1   2  0.9\n  3 2.5  1.125  \n",
        "# p q lambda\n1 2 0.9\n# a remark\n3 2.5 1.125\n",
        "# p q lambda\n7 1 2 0.9\n8 3 2.5 1.125\n",
        "#p, q, lambda\n1, 2, 0.9\n3, 2.5, 1.125\n",
        "sep=;\np;q;lambda\n1;2;0.9\n3;2.5;1.125\n",
        "sep=|\np|q|lambda\n1|2|0.9\n3|2.5|1.125\n",
        "\"p\",\"q\",\"lambda\"\n\"1\",\"2\",\"0,9\"\n\"3\", \"2,5\" ,\"1,125\"\n",
        " Lambda , Q ,P\n0.9,2,1\n1.125,2.5,3\n",
        ",p,q,$\\lambda$\n0,1,2,0.9\n1,3,2.5,1.125\n",
        "\"q\" \"p\" \"lambda\"\n\"1\" 2 1 0.9\n\"2\" 2.5 3 1.125\n",
        "   p    q  lambda\n0  1  2.0   0.900\n1  3  2.5   1.125\n",
        "1,2,0.9\n3,2.5,1.125\n",
        "1, 2, 0.9\n3, 2.5, 1.125\n",
        "1;2;0,9\n3;2,5;1,125\n",
        "1 2 0,9\n3 2,5 1,125\n",
        "A sweep\n\n1,2,0.9,first\n3,2.5,1.125\n",
        "Sweep of p q lambda\nExported,2024\n,,\nq,p,lambda\n\n2,1,0.9\n,,\n2.5,3,1.125\n \n",
        "Sweep, p, q, lambda\nq,p,lambda\n2,1,0.9\n2.5,3,1.125\n",
        "note,p,q,lambda,\n\"a,\n\"\"b\"\"\",1,2,0.9,\n5\" nail,3,2.5,1.125,\n",
        "p,q,lambda,note\n1,2,0.9,\"big\" deal\n3,2.5,1.125\n",
        "p,q,lambda\n1,2,0.9\np,q,lambda\n3,2.5,1.125\n",
        "```csv\np,q,lambda\n1,2,0.9\n3,2.5,1.125\n```\n",
    ] {
        for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
            let marked = format!("\u{feff}{text}");
            let wide = [&text, &marked]
                .map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
            for bytes in wide.concat().into_iter().chain([marked.into(), text.clone().into()]) {
                assert_eq!(answers(bytes), ["1 2 0.9", "3 2.5 1.125"], "{text:?}");
            }
        }
    }
}

#[test]
fn cells_take_the_whole_number_syntax_and_are_echoed() {
    let text = "id;P;q;λ;μ;w\n\"a \"\"b\"\"\";1,5;'1/2;2^{p/q-1};;0,25\nc;1;2;min(1, L);0,5;x,y\n";
    let (header, rows) = read(text.as_bytes()).unwrap();
    assert_eq!(header, ["id", "P", "q", "λ", "μ", "w"]);
    assert_eq!(rows[0], ["1.5 1/2 2^(p/q - 1)", "a \"b\"|1.5|'1/2|2^{p/q-1}||0.25"]);
    assert_eq!(rows[1], ["1 2 min(1, L) 0.5", "c|1|2|min(1, L)|0.5|x,y"]);
}

#[test]
fn a_column_for_mu_is_never_passed_over() {
    for heading in ["μ (mu)", "mu (Bazza)", "Mu(μ)", "mu_"] {
        assert_eq!(answers(format!("p (Alice),q,λ (lambda),{heading}\n1,2,0.9,3")), ["1 2 0.9 3"]);
    }
    for heading in [
        "mu [%]",
        "mu_value",
        "muval",
        "MuValue",
        "muB",
        "mu.1",
        "mu0",
        "Bazza's μ",
        "X.U.03BC.",
        "?",
        "Î¼",
    ] {
        assert_mentions(
            refusal(&format!("p,q,lambda,{heading}\n1,2,0.9,3")),
            &["row 1", heading, "name it `mu`"],
        );
    }
    assert_mentions(refusal("1,2,0.9,NA\n1,2,1,NA\n3,2,1.2,2"), &["row 3", "add a header"]);
}

#[test]
fn the_rest_of_a_table_settles_a_comma_before_three_digits() {
    assert_eq!(answers("p;q;lambda\n1,000;2;3\n1;2;0,9")[0], "1 2 3");
    assert_eq!(answers("p;q;lambda\n1,000;2;3\n1;2;0.9")[0], "1000 2 3");
    assert_eq!(answers("p;q;lambda\n1.234,5;1\u{a0}000;1,234.5")[0], "1234.5 1000 1234.5");
    assert_mentions(
        &answers("p;q;lambda\n1,000;2;3")[0],
        &["row 2, column p", "`1000`", "`1.000`"],
    );
    assert_mentions(&answers("p;q;lambda\n1,000;2;3\n1;2,5;0.9")[0], &["ambiguous"]);
    assert_eq!(answers("p;q;lambda\n1,234;2;1.125\n0,5;2;0.9")[0], "1.234 2 1.125");
    assert_mentions(&answers("p;q;lambda\n1;2;1,125\n0,5;2;0.9")[0], &["ambiguous"]);
    assert_mentions(&answers("p;q;lambda\n1.500;2;0.9\n0,5;2;0.8")[0], &["ambiguous"]);
}

#[test]
fn a_point_before_three_digits_is_refused_wherever_it_may_set_off_thousands() {
    for separator in [";", "\t", " "] {
        for other in
            ["2.048,00", "2.047,99", "0,5", "1.000.000", "1,5E-03", "1\u{a0}024,5", "2.048,"]
        {
            for doubtful in ["2.048", "+2.048", "'2.048", "2.048\u{a0}"] {
                let text =
                    format!("p;q;lambda\n{}12;{other};1", format!("12;1;{doubtful}\n").repeat(9));
                assert_mentions(
                    &answers(text.replace(';', separator))[0],
                    &["row 2, column lambda", "ambiguous", "2048`"],
                );
            }
        }
    }
    for text in [
        "p;q;lambda\n12;1;2.048\n11;1;1.024",
        "p;q;lambda;day\n12;1;2.048;27.12",
        "p\tq\tlambda\tweight\n12\t1\t2.048\t1.234,5",
        "p,q,lambda\n12,1,2.048\n1,2,\"0,9\"",
        "12;1;2.048\n12;1;2.048,00",
        "p;q;lambda;section\n12;1;2,048;1.2",
    ] {
        assert_mentions(&answers(text)[0], &["ambiguous", "`2048`"]);
    }
    for text in [
        "p,q,lambda\n12,1,2.048",
        "12 1 2.048",
        "p;q;lambda\n12;1;2.048\n1;2;0.900",
        "12\t1\t2.048",
    ] {
        assert_eq!(answers(text)[0], "12 1 2.048");
    }
    assert_eq!(answers("p,q,lambda\n12,1,\"2,048\"\n12,1,\"2,047.99\"")[0], "12 1 2048");
}

#[test]
fn what_other_programs_write_is_read_as_meant() {
    for (program, text) in [
        ("R, write.table", "\"p\" \"q\" \"lambda\"\n\"1\" 1 2 0.9\n\"2\" 3 2 1.2\n"),
        ("R, sorted rows", "\"p\",\"q\",\"lambda\"\n\"7\",1,2,0.9\n\"4\",3,2,1.2\n"),
        ("R, a repeated row", "\"p\",\"q\",\"lambda\",\"mu\"\n\"1\",1,2,0.9,\n\"1.1\",3,2,1.2,\n"),
        ("R, a subset", "\"id\" \"p\" \"q\" \"lambda\"\n\"7\" 5 1 2 0.9\n\"4\" 6 3 2 1.2\n"),
        ("R, no quotes", "p\tq\tlambda\n1\t1\t2\t0.9\n2\t3\t2\t1.2\n"),
        ("R, no quotes", "p,q,lambda\n1,1,2,0.9\n2,3,2,1.2\n"),
        ("R, named rows", "p q lambda\nimo 1 2 0.9\nopen 3 2 1.2\n"),
        ("R, a label first", "name\tp\tq\tlambda\n5\timo\t1\t2\t0.9\n2\topen\t3\t2\t1.2\n"),
        ("R, some notes", "p\tq\tlambda\tnote\n1\t1\t2\t0.9\t\n2\t3\t2\t1.2\tan open case\n"),
        ("R, some notes", "p q lambda note\n1 1 2 0.9 \n2 3 2 1.2 open\n"),
        (
            "R, empty notes",
            "\"p\"\t\"q\"\t\"lambda\"\t\"note\"\n\"1\"\t1\t2\t0.9\t\"\"\n\"2\"\t3\t2\t1.2\t\"\"\n",
        ),
        (
            "R, write.csv2",
            "\"\";\"p\";\"q\";\"lambda\";\"mu\"\n\"1\";1;2;0,9;NA\n\"2\";3;2;1,2;NA\n",
        ),
        ("R, print", "  p q lambda\n9 1 2    0.9\n4 3 2    1.2\n"),
        ("R, a matrix", "     p q lambda\n[1,] 1 2    0.9\n[2,] 3 2    1.2\n"),
        ("R, without Greek", "p,q,<U+03BB>,<U+03BC>\n1,2,0.9,NA\n3,2,1.2,\n"),
        ("pandas, empty notes", "\tp\tq\tlambda\tnote\n0\t1\t2\t0.9\t\n1\t3\t2\t1.2\t\n"),
        ("pandas, spaces", " p q lambda\n0 1 2 0.9\n1 3 2 1.2\n"),
        (
            "pandas, to_string",
            "   p  q  lambda    mu\n0  1  2     0.9   NaN\n1  3  2     1.2  <NA>\n",
        ),
        ("numpy", "# lambda p q\n9.000000000000000000e-01 1 2\n1.2 3 2\n"),
        ("numpy, two lines", "# p q lambda sweep\n# lambda p q\n0.9 1 2\n1.2 3 2\n"),
        ("numpy, longer names", "# p_val q_val lambda_val\n1 2 0.9\n3 2 1.2\n"),
        ("numpy, a label", "# Columns: p q lambda\n1 2 0.9\n3 2 1.2\n"),
        ("numpy, a footer", "1 2 0.9\n3 2 1.2\n# p q lambda\n"),
        (
            "Mathematica",
            "\"p\",\"q\",\"\\[Lambda]\",\"\\[Mu]\"\n1,2,0.9,\"Missing[]\"\n3.,2,1.2,\n",
        ),
        ("MATLAB", "% lambda p q time\n0.9 1 2 7\n% a remark\n1.2 3 2 8\n"),
        (
            "Octave",
            "# Created by Octave 8.4.0\n# name: M\n# type: matrix\n# rows: 2\n# columns: 3\n 1 2 \
             0.9\n 3 2 1.2\n",
        ),
        ("Julia", "p,q,λ,μ\n1.0,2.0,0.9,missing\n3.0,2.0,1.2,nothing\n"),
        ("gnuplot", "# lambda sweep\n1 2 0.9\n\n\n# the second block\n3 2 1.2\n"),
        ("gnuplot, tabs", "#\tp\tq\tlambda\ttime\n1\t2\t0.9\t7\n3\t2\t1.2\t8\n"),
        ("aligned by tabs", "p\t\tq\tlambda\ttime\n1.000000\t2\t0.9\t7\n3.000000\t2\t1.2\t8\n"),
        ("a loop", "p q lambda n\n1 2 0.9 7 \n3 2 1.2 8 \n"),
        ("a loop", "p,q,lambda\n1,2,0.9,\n3,2,1.2,\n"),
        ("a loop", "id,p,q,lambda,note\n1,1,2,0.9,imo,\n2,3,2,1.2,open,\n"),
        ("by hand", "#,p,q,lambda,time (µs),multiplier\n1,1,2,0.9,5,6\n2,3,2,1.2,7,8\n"),
    ] {
        assert_eq!(answers(text), ["1 2 0.9", "3 2 1.2"], "{program}: {text:?}");
    }
    assert_eq!(
        answers("\"\",\"p\",\"q\",\"lambda\",\"mu\"\n\"1\",1,2,0.9,NA\n\"2\",3,2,1.2,2"),
        ["1 2 0.9", "3 2 1.2 2"]
    );
    assert_eq!(answers("p,q,lambda,mu\n1,2,0.9,1,\n1,2,1.2,2,"), ["1 2 0.9 1", "1 2 1.2 2"]);
    assert_eq!(
        answers(" p  q  lambda  mu\n10  2     1.2   3\n20  2     0.9   3"),
        ["10 2 1.2 3", "20 2 0.9 3"]
    );
    assert_mentions(&answers("p,q,lambda,mu\n1,2,NA,1")[0], &["column lambda"]);
    assert_mentions(&answers("p,q,lambda,mu\n1,2,1,#N/A")[0], &["column mu"]);
}

fn refusal(text: &str) -> TableError {
    read(text.as_bytes())
        .map_or_else(|error| error, |table| panic!("{text:?} is read as {table:?}"))
}

#[test]
fn a_header_that_is_not_understood_is_no_title() {
    for header in [
        "# lambda_val p_val q_val",
        "# lambdas ps qs",
        "# LambdaValue, PValue, QValue",
        "# rate alice bazza",
        "# l, p, q",
        "#a b c\n# from the second run",
        "% budget (Alice) first second",
        "# Columns: budget first second",
        "# the budget  first exponent  second exponent",
        "# column 1 is lambda\n# column 2 is p\n# column 3 is q",
        "# the columns are lambda p q",
        "p q log lambda",
        "a b c\n",
        "a b c\n-----",
    ] {
        assert_mentions(refusal(&format!("{header}\n1.2 3 2\n")), &["row ", "the header"]);
    }
    for header in
        ["p\tq\tlambda / L", "p\tq\tlambda [%]", "p\tq\tlambda squared", "p value\tq\tlambda"]
    {
        assert_mentions(refusal(&format!("{header}\n3\t2\t1.2\n")), &["row 1", "the header"]);
    }
    assert_mentions(refusal("# rate alice bazza\n1.2,3,2"), &["row 1", "add one below it"]);
    assert_mentions(refusal("run id lambda p q time\n7 1.2 3 2 5"), &["one word for each column"]);
    assert_mentions(refusal("   1.0e+03 *\n\n 0.0120 0.0010 2.0480"), &["row 1", "factor"]);
}

#[test]
fn an_extra_cell_that_could_be_the_first_or_the_last_is_refused() {
    for text in [
        "p\tq\tlambda\tnote\n1\t3\t2\t1.2\t\n",
        "p,q,lambda,mu\n4,3,2,1.2,\n2,1,2,0.9,\n",
        "p,q,lambda,mu\n0.5,3,2,1.2,\n1.5,1,2,1.25,\n",
        "p q lambda note\n1 3 2 1.2 \n",
        "   p  q  lambda note\n0  3  2     1.2\n",
        "\tp\tq\tlambda\tnote\n0\t3\t2\t1.2\n",
        "p\tq\tlambda\n3\t2\t1.2\t2\n",
        "# p q lambda\n1 2 0.9 5\n3 2 1.2 7\n",
        "p\tq\tlambda\tnote\n1\t3\t2\t1.2\t\n1.1\t3\t2\t1.2\tagain\n",
        "p,q,lambda\n1,2,1,5\n",
    ] {
        assert_mentions(refusal(text), &["row 1", "one cell more", "`id`"]);
    }
}

#[test]
fn rows_below_a_header_in_another_order_are_bad() {
    for mark in ["", "# "] {
        let rows = answers(format!(
            "{mark}p q lambda\n1 2 0.9\n{mark}lambda p q\n1.2 3 2\n{mark}p q lambda\n3 2 1.2"
        ));
        let [first, .., other, last] = &rows[..] else { panic!("{rows:?}") };
        assert_eq!([first, last], ["1 2 0.9", "3 2 1.2"]);
        assert_mentions(other, &["row 4", "header in row 3"]);
    }
    for second in ["# lambda_val p_val q_val", "# lambda, p, q"] {
        assert_mentions(
            &answers(format!("# p q lambda sweep\n{second}\n1.2 3 2"))[0],
            &["header in row 2"],
        );
    }
    assert_eq!(
        answers("p q lambda\n# here lambda is fixed, while p and q vary\n3 2 1.2"),
        ["3 2 1.2"]
    );
}

#[test]
fn each_assumption_gets_a_note() {
    let notes = |text: &str| {
        Reader::open(text.as_bytes(), Budgets::Copied).unwrap().layout().notes().join("\n")
    };
    for (text, note) in [
        ("3,2,1.2", "by position"),
        ("p q lambda\n1 3 2 1.2", "row name"),
        ("p,q,lambda,budget\n3,2,1.2,2", "column `budget`"),
        ("m,p,q,lambda\n2,3,2,1.2", "column `m`"),
        ("p,q,lambda,\n3,2,1.2,2", "column 4"),
        ("p q lambda squared\n3 2 1.2", "`squared` is taken for an empty column"),
        (
            "section,p,q,lambda\n4.1,3,2,\"1,250\"",
            "the comma in `1,250` is taken for a mark between thousands",
        ),
        (
            "rounds\tp\tq\tlambda\n1,2\t3\t2\t1,250",
            "the comma in `1,250` is taken for a decimal comma",
        ),
        ("# mu = 2\np,q,lambda\n3,2,1.2", "row 1: this text mentions μ"),
        ("1,2,0.9\np,q,lambda\n3,2,1.2", "row 1: its numbers"),
        ("p\tq\tlambda\n12\t1\t2.048", "row 2: the point in `2.048`"),
    ] {
        assert_mentions(notes(text), &[note]);
    }
    assert_eq!(notes("id,p,q,lambda,note\n1,3,2,1.2,open"), "");
}

#[test]
fn what_comes_after_the_sample_is_still_read() {
    let mut bytes =
        format!("p;q;lambda;note\n{}", "1;2;3;x\n".repeat(SAMPLE_BYTES / 8)).into_bytes();
    bytes.extend(b"\xbd;1,125;0,9;caf\xe9\n1;2;1,125;x\n");
    let (_, rows) = read(&bytes[..]).unwrap();
    let [.., late, doubtful] = &rows[..] else { panic!("too few rows") };
    assert_eq!(*late, ["1/2 1.125 0.9", "½|1.125|0.9|café"]);
    assert_mentions(&doubtful[0], &["ambiguous"]);
}

#[test]
fn a_bad_row_costs_only_itself() {
    let long = "9".repeat(2 * ROW_BYTES);
    for (bad, cause) in [
        ("1,2", "only 2"),
        ("1,2,0,9,x", "needs quotes"),
        ("1,2,\"3", "never closed"),
        ("1,2,3,\"open", "never closed"),
        ("1,,3", "column q: the cell is empty"),
        ("1,2,1/2p", "column lambda: `1/2p` is ambiguous"),
        ("q,2,3", "column p"),
        ("1,2,2024-01-02", "date"),
        ("#N/A,2,3", "not a number"),
        (&long, "limit"),
    ] {
        let rows = answers(format!(
            "p,q,lambda,note\n1,1,1,\"two\nlines\"\n{bad}\n2,2,2,5\"\n3,3,3,\"x\"\n4,4"
        ));
        assert_eq!([&rows[0], &rows[2], &rows[3]], ["1 1 1", "2 2 2", "3 3 3"]);
        assert_mentions(&rows[1], &["row 4", cause]);
        assert_mentions(&rows[4], &["row 7"]);
    }
    assert_mentions(&answers("p,q,lambda,weight\n1,2,3,4\n1,3,4")[1], &["only 3"]);
}

#[test]
fn a_table_whose_columns_are_in_doubt_is_refused_whole() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise: Vec<u8> = (0..2000).map(|_| random.u8(..)).collect();
    for (bytes, cause) in [
        (&b""[..], "empty"),
        (b"PK\x03\x04\x14\0", "save the table as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"<?xml version", "XML"),
        (&noise, "binary"),
        (b"p,q,lamda\n1,2,3", "`lamda` a misspelling"),
        (b"p,q,?\n1,2,3", "lost in saving"),
        (b"a,b,c\n1,2,3", "row 1: the header"),
        (b"# q p lambda\n1,2,3", "same separator"),
        (b"p,q,lambda,P\n1,2,3,4", "columns 1 and 4"),
        (b"0,1,2,0.9\n1,3,2,1.2", "add a header"),
        (b"1,2\n3,4", "three numbers"),
        (b"some prose", "no header"),
    ] {
        assert_mentions(read(bytes).unwrap_err(), &[cause]);
    }
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], fastrand::Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.1.usize(1..9).min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}

#[test]
fn the_rows_do_not_depend_on_how_the_bytes_arrive() {
    let mut random = fastrand::Rng::with_seed(4);
    let pieces =
        ["1", "2,", "1,2,3", ",", "\"", "\"\"", "\n", "\r", "\r\n", " ", "é", "𝜆", ";", "#"];
    let mut noise =
        |count| (0..count).map(|_| *random.choice(&pieces).unwrap()).collect::<String>();
    let padding = format!("1,2,3,{}\n", "x".repeat(1000)).repeat(SAMPLE_BYTES / 1000);
    let text = format!("p,q,lambda,note\n{padding}{}", noise(20_000));
    let whole = read(text.as_bytes()).unwrap();
    assert!(whole.1.len() > 1000);
    for bytes in [utf16(&text, u16::to_le_bytes), text.into()] {
        assert!(read(Trickle(&bytes, fastrand::Rng::with_seed(5))).unwrap() == whole);
    }
    // No start of a table makes the sniffer panic.
    for header in ["", "p,q,lambda\n", "# p q lambda\n"].repeat(500) {
        let _ = read(format!("{header}{}", noise(12)).as_bytes());
    }
}

#[test]
fn a_cut_off_character_of_utf_16_is_not_dropped() {
    let mut bytes = utf16("p,q,lambda,note\n1,2,0.9,a", u16::to_le_bytes);
    bytes.push(b'b');
    assert_eq!(read(&bytes[..]).unwrap().1[0][1], "1|2|0.9|a\u{fffd}");
}

#[test]
fn windows_1252_is_read_after_a_mark_of_utf_8() {
    let bytes = b"\xef\xbb\xbfp,q,lambda,\xb5\n1,2,0.9,3\n";
    assert_eq!(answers(&bytes[..]), ["1 2 0.9 3"]);
}

/// Fails if it is read again after its end, where a terminal would wait.
struct Terminal<'a>(Option<&'a [u8]>);

impl Read for Terminal<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.as_mut().expect("a read after the end").read(buffer)?;
        self.0.take_if(|_| count == 0);
        Ok(count)
    }
}

#[test]
fn typed_input_is_ended_only_once() {
    for rows in [1, SAMPLE_BYTES / 5] {
        let text = b"1,2,3\n".repeat(rows);
        assert_eq!(read(Terminal(Some(&text))).unwrap().1.len(), rows);
    }
}

#[test]
fn rows_come_before_the_input_ends() {
    let rows = b"1,2,3\n".repeat(SAMPLE_BYTES);
    let mut endless = rows.chain(io::repeat(b'\n'));
    let mut reader = Reader::open(&mut endless, Budgets::Copied).unwrap();
    assert_eq!(reader.read(&mut Chunk::default(), 100).unwrap(), 100);
    assert!(endless.get_ref().0.len() >= rows.len() - 2 * SAMPLE_BYTES);
}
