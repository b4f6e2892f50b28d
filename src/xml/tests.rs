use super::*;
use crate::diagnostic::Sources;

#[track_caller]
fn check_text(xml: &str, expected: &str) {
    let file = Sources::default().add("a.xml", xml);
    assert_eq!(Document::parse(&file).unwrap().root().text().text(), expected);
}

#[track_caller]
fn check_refusal(xml: &str, place: &str, words: &str) {
    let mut sources = Sources::default();
    let file = sources.add("a.xml", xml);
    let problem = Document::parse(&file).err().expect("the file is refused");
    assert!(problem.message.contains(words), "{}", problem.message);
    assert_eq!(sources.place(problem.span().unwrap()).to_string(), format!("a.xml:{place}"));
}

#[test]
fn names_lose_their_prefix_even_an_undeclared_one() {
    let file =
        Sources::default().add("a.xml", "\u{feff}<p:a xsi:type='x &lt; y'><b/>text<q:c><b/></q:c></p:a>");
    let document = Document::parse(&file).unwrap();
    let root = document.root();
    assert_eq!(root.name(), "a");
    assert_eq!(root.attribute("type").as_deref(), Some("x < y"));
    assert_eq!(root.children().map(Node::name).collect::<Vec<_>>(), ["b", "c"]);
    assert_eq!(root.descendants().map(Node::name).collect::<Vec<_>>(), ["b", "c", "b"]);
    let value = root.attribute_excerpt("type").unwrap();
    assert_eq!(value.text(), "x < y");
    assert_eq!(&file.text[value.span(4..5).range()], "y");
}

#[test]
fn text_joins_references_and_character_data() {
    check_text("<a>x &lt;&#x3e; <![CDATA[y & <z>]]><!-- no -->&#228;</a>", "x <> y & <z>ä");
}

#[test]
fn breaks_and_paragraphs_end_lines() {
    check_text("<a>\n <html>\n  <p>x;<br/>y;<br/>\nz;</p>\n  <p>w;</p>\n </html>\n</a>", "x;\ny;\nz;\nw;");
    check_text("<a><html><head><title>T</title></head><body><div>x</div></body></html></a>", "x");
    check_text("<a><p>// x</p>y := <b>1</b> <i>+</i> 2;</a>", "// x\ny := 1 + 2;");
}

#[test]
fn broken_xml_is_refused_at_its_place() {
    check_refusal("<a>\n<b></c></a>", "2:4", "expected `</b>`");
    check_refusal("<a>\n<b>\n", "2:4", "ends inside `<b>`");
    check_refusal("<a>x & y</a>", "1:6", "`&` starts no reference");
    check_refusal("<a>x < y</a>", "1:6", "`<` starts no element");
    check_refusal("<a b='1' b='2'/>", "1:10", "twice");
    check_refusal("<a b=1/>", "1:6", "name=");
    check_refusal("<a/><b/>", "1:5", "second root");
    check_refusal("<a/> ü", "1:6", "outside the root");
    check_refusal("", "1:1", "no element");
}

#[test]
fn a_declared_entity_is_not_expanded() {
    check_refusal("<!DOCTYPE a [<!ENTITY e 'x'>]>\n<a>&e;</a>", "2:4", "never expanded");
    check_refusal("<!DOCTYPE a [<!ENTITY e 'x'>]>\n<a b='&e;'/>", "2:7", "never expanded");
}

#[test]
fn deep_nesting_is_refused() {
    check_refusal(&"<a>".repeat(10_000), "1:601", "nested more than");
}
