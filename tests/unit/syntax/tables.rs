//! Tables as people save them.

use std::io::{self, Read};

use super::{assert_mentions, utf16};
use crate::limits::ROW_BYTES;
use crate::syntax::table::{Cells, Chunk, Reader, SAMPLE_BYTES, TableError};

/// The header, then for each row its numbers or its error, and its cells.
fn read(input: impl Read) -> Result<(Vec<String>, Vec<[String; 2]>), TableError> {
    let mut reader = Reader::open(input)?;
    let layout = reader.layout().clone();
    let (mut chunk, mut cells, mut rows) = (Chunk::default(), Cells::default(), Vec::new());
    while reader.read(&mut chunk, 7)? > 0 {
        for row in chunk.rows() {
            let answer = layout.parse(row, &mut cells).map_or_else(
                |error| error.to_string(),
                |v| [v.p, v.q, v.lambda].iter().chain(&v.mu).map(ToString::to_string).collect::<Vec<_>>().join(" "),
            );
            assert_eq!(cells.iter().len(), layout.header().len());
            rows.push([answer, cells.iter().collect::<Vec<_>>().join("|")]);
        }
    }
    Ok((layout.header().to_vec(), rows))
}

fn answers(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let bytes = bytes.as_ref();
    let (_, rows) = read(bytes).unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes)));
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
            let wide = [&text, &marked].map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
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
    assert_mentions(read("p,q,lambda,mu [%]\n1,2,0.9,3".as_bytes()).unwrap_err(), &["mu [%]", "name it `mu`"]);
}

#[test]
fn the_rest_of_a_table_settles_a_comma_before_three_digits() {
    assert_eq!(answers("p;q;lambda\n1,000;2;3\n1;2;0,9")[0], "1 2 3");
    assert_eq!(answers("p;q;lambda\n1,000;2;3\n1;2;0.9")[0], "1000 2 3");
    assert_eq!(answers("p;q;lambda\n1.234,5;1\u{a0}000;1,234.5")[0], "1234.5 1000 1234.5");
    assert_mentions(&answers("p;q;lambda\n1,000;2;3")[0], &["row 2, column p", "`1000`", "`1.000`"]);
    assert_mentions(&answers("p;q;lambda\n1,000;2;3\n1;2,5;0.9")[0], &["ambiguous"]);
    assert_mentions(&answers("p;q;lambda\n1.500;2;0.9\n0,5;2;0.8")[0], &["ambiguous"]);
    let one_stray = format!("p;q;lambda\n{}0,5;2;3", "1.234;2.717;1.125\n".repeat(9));
    assert_eq!(answers(one_stray)[8..], ["1.234 2.717 1.125", "0.5 2 3"]);
}

#[test]
fn what_comes_after_the_sample_is_still_read() {
    let mut bytes = format!("p;q;lambda;note\n{}", "1;2;3;x\n".repeat(SAMPLE_BYTES / 8)).into_bytes();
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
        let rows = answers(format!("p,q,lambda,note\n1,1,1,\"two\nlines\"\n{bad}\n2,2,2,5\"\n3,3,3,\"x\"\n4,4"));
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
    let pieces = ["1", "2,", "1,2,3", ",", "\"", "\"\"", "\n", "\r", "\r\n", " ", "é", "𝜆", ";", "#"];
    let mut noise = |count| (0..count).map(|_| *random.choice(&pieces).unwrap()).collect::<String>();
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
fn rows_come_before_the_input_ends() {
    let rows = b"1,2,3\n".repeat(SAMPLE_BYTES);
    let mut endless = rows.chain(io::repeat(b'\n'));
    let mut reader = Reader::open(&mut endless).unwrap();
    assert_eq!(reader.read(&mut Chunk::default(), 100).unwrap(), 100);
    assert!(endless.get_ref().0.len() >= rows.len() - 2 * SAMPLE_BYTES);
}
