//! The HTML, LaTeX and SVG forms of every kind, in the programs that read them. These tests need Chromium and pdflatex.

use std::os::unix::fs::MetadataExt;

use crate::support::{Folder, project};

const HOSTILE: &str = r#"</title><script>document.title='ran'</script><img src=x.png> \input{none} % $ & # _ ^ ~ { *) Admitted. λ é 漢"#;

/// A folder with `all.html` and `all.tex`: one report of each kind, and an audit whose texts are hostile.
fn converted() -> Folder {
    let folder = Folder::new();
    let text = serde_json::to_string(&format!("{HOSTILE} \u{1b}[2J")).unwrap();
    folder.write(
        "claims.toml",
        format!(
            "title = {text}\n[[claim]]\nname = {text}\nnote = {text}\nstatement = 'script > 0'\n"
        ),
    );
    let audit =
        folder.ineko(&["audit", "claims.toml", "-o", "hostile.json", "-o", "hostile.v"]).expect(1);
    assert!(!audit.out.contains('\u{1b}') && !folder.read("hostile.v").contains("Admitted"));
    let fixtures = project("tests/fixtures/ineko-1").read_dir().unwrap();
    let fixtures: Vec<_> =
        fixtures.map(|entry| entry.unwrap().path().display().to_string()).collect();
    let arguments = ["check", "hostile.json", "-o", "all.html", "-o", "all.tex"];
    folder
        .ineko(
            &arguments.into_iter().chain(fixtures.iter().map(String::as_str)).collect::<Vec<_>>(),
        )
        .expect(0);
    folder
}

#[test]
fn the_page_shows_everything_in_chromium_and_asks_for_nothing() {
    let folder = converted();
    // A page may hold no script, so a frame around it does the looking.
    folder.write(
        "frame.html",
        r#"<iframe src="all.html" width="1000" onload="const page = this.contentDocument, shown = x => x.getBoundingClientRect().width > 200;
        document.body.textContent = JSON.stringify({
          requests: this.contentWindow.performance.getEntriesByType('resource').length,
          links: page.querySelectorAll('script, img, iframe, object, [src], link:not([href^=data])').length,
          pictures: [...page.querySelectorAll('svg')].filter(shown).length,
          overflow: page.documentElement.scrollWidth > page.documentElement.clientWidth,
          formulas: page.querySelectorAll('math').length, text: page.body.innerText})"></iframe>"#,
    );
    let (profile, frame) = (
        format!("--user-data-dir={}", folder.path("profile").display()),
        format!("file://{}", folder.path("frame.html").display()),
    );
    let mut flags = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ];
    flags.extend([
        "--disable-component-update",
        "--disable-sync",
        "--allow-file-access-from-files",
        &profile,
        "--dump-dom",
        &frame,
    ]);
    // Chromium refuses to run as root with its sandbox.
    flags.extend(
        (folder.path("frame.html").metadata().unwrap().uid() == 0).then_some("--no-sandbox"),
    );
    let dom = folder.run("chromium", &flags).expect(0).out;
    let body = dom.split_once("<body>").unwrap().1.split_once("</body>").unwrap().0;
    let seen: serde_json::Value =
        serde_json::from_str(&body.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
            .unwrap();
    assert_eq!(
        (&seen["requests"], &seen["links"], &seen["overflow"]),
        (&0.into(), &0.into(), &false.into())
    );
    assert!(
        seen["pictures"].as_u64() >= Some(5) && seen["formulas"].as_u64() > Some(50),
        "{}",
        seen["pictures"]
    );
    for words in ["The rules", "Bazza wins", "Optimal play", HOSTILE] {
        assert!(seen["text"].as_str().unwrap().contains(words), "no {words:?}");
    }
    assert!(
        !folder.read("all.html").contains("url(http")
            && !folder.read("all.html").contains("@import")
    );
}

#[test]
fn the_latex_compiles_as_propositions_and_proofs() {
    let folder = converted();
    assert!(
        ["\\begin{proposition}", "\\begin{proof}"]
            .iter()
            .all(|words| folder.read("all.tex").contains(words))
    );
    folder
        .run(
            "sh",
            &["-c", "pdflatex -interaction=nonstopmode -halt-on-error all.tex | tr -cd '\\n -~'"],
        )
        .says("Output written on all.pdf");
}
