//! Superscripts in a workbook's text. Calamine joins a cell's runs, which would turn 2023¹ into 20231.

use std::mem::take;

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;
use rustc_hash::FxHashMap;

use crate::table::text::{superscript, tidy};

/// Maps each shared string that has raised runs, joined and tidied, to its text with those runs marked.
pub(super) fn marked_strings(shared_strings: &str) -> quick_xml::Result<FxHashMap<String, String>> {
    let mut found = FxHashMap::default();
    if !shared_strings.contains("superscript") {
        return Ok(found);
    }
    let mut reader = Reader::from_str(shared_strings);
    reader.config_mut().expand_empty_elements = true;
    let [mut run, mut joined, mut marked] = [const { String::new() }; 3];
    let mut is_raised = false;
    loop {
        match reader.read_event()? {
            Event::Start(element) => match element.local_name().as_ref() {
                "t" => run.clear(),
                "vertAlign" => is_raised = element.attributes_raw().contains("superscript"),
                _ => {}
            },
            Event::Text(text) => run.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => {
                run.extend(name.resolve_char_ref()?);
                run.extend(resolve_predefined_entity(&name.xml10_content()));
            }
            Event::End(element) => match element.local_name().as_ref() {
                "t" => {
                    joined.push_str(&run);
                    marked.push_str(&if take(&mut is_raised) { superscript(&run) } else { take(&mut run) });
                }
                "si" => {
                    let (joined, marked) = (take(&mut joined), take(&mut marked));
                    if joined != marked {
                        found.insert(tidy(&joined), marked);
                    }
                }
                _ => {}
            },
            Event::Eof => return Ok(found),
            _ => {}
        }
    }
}
