//! The forum XML of SemEval-2019 Task 8: `Thread > RelQuestion > (RelQSubject | RelQBody)`.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Label, Question};
use crate::table::{ReadError, line_at};

const QUESTION: &str = "RelQuestion";

/// A question as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Post {
    /// Its place in the file, from 0, when the file gives no id.
    pub id: String,
    pub question: Question,
    pub label: Option<Label>,
}

/// Reads a file's questions, of which there is at least one. Comments and other elements are passed over.
pub fn from_xml(text: &str) -> Result<Vec<Post>, ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let malformed = |offset, cause: String| ReadError::Malformed { line: line_at(text, offset), cause };
    let mut posts = Vec::new();
    let mut open: Vec<(BytesStart, usize)> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| malformed(offset, error.to_string()))? {
            Event::Start(element) if element.name().0 == QUESTION => {
                let mut post = post(&element, posts.len()).map_err(|cause| malformed(offset, cause))?;
                read_parts(&mut reader, &mut post.question).map_err(|(at, cause)| malformed(at, cause))?;
                if post.question.is_blank() {
                    return Err(malformed(offset, "the question has no text in <RelQSubject> or <RelQBody>".into()));
                }
                posts.push(post);
            }
            Event::Start(element) => open.push((element, offset)),
            Event::End(_) => drop(open.pop()),
            Event::Eof => break,
            _ => {}
        }
    }
    match open.last() {
        Some((element, at)) => {
            Err(ReadError::CutOff { line: line_at(text, *at), what: format!("<{}>", element.name().0) })
        }
        None if posts.is_empty() => Err(malformed(0, format!("this is not forum XML: it has no <{QUESTION}>"))),
        None => Ok(posts),
    }
}

/// What the attributes say.
fn post(element: &BytesStart, place: usize) -> Result<Post, String> {
    let value = |name: &str| -> quick_xml::Result<String> {
        let Some(attribute) = element.try_get_attribute(name)? else { return Ok(String::new()) };
        Ok(attribute.normalized_value(XmlVersion::Implicit1_0)?.trim().to_owned())
    };
    let [id, category, written] =
        ["RELQ_ID", "RELQ_CATEGORY", "RELQ_FACT_LABEL"].map(|name| value(name).map_err(|error| error.to_string()));
    let (id, category, written) = (id?, category?, written?);
    let label = Label::ALL.into_iter().find(|label| label.name().eq_ignore_ascii_case(&written));
    if label.is_none() && !["", "?"].contains(&written.as_str()) {
        return Err(format!("the label `{written}` is not Factual, Opinion or Socializing"));
    }
    let id = if id.is_empty() { place.to_string() } else { id };
    Ok(Post { id, question: Question { category, ..Question::default() }, label })
}

/// Reads up to the question's end tag. An error comes with its offset.
fn read_parts(reader: &mut Reader<&[u8]>, question: &mut Question) -> Result<(), (usize, String)> {
    let start = reader.buffer_position() as usize;
    let mut part: Option<&mut String> = None;
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| (offset, error.to_string()))?;
        let piece = match &event {
            Event::Start(element) if element.name().0 == "RelQSubject" => {
                part = Some(&mut question.subject);
                continue;
            }
            Event::Start(element) if element.name().0 == "RelQBody" => {
                part = Some(&mut question.body);
                continue;
            }
            Event::Start(element) if element.name().0 == QUESTION => {
                return Err((offset, format!("a <{QUESTION}> begins inside another")));
            }
            Event::End(element) if element.name().0 == QUESTION => return Ok(()),
            Event::End(element) if ["RelQSubject", "RelQBody"].contains(&element.name().0) => {
                part = None;
                continue;
            }
            // Markup such as <br/> parts words.
            Event::Start(_) => " ".into(),
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => {
                let written = format!("&{};", &**name);
                unescape(&written)
                    .map_err(|_| (offset, format!("`{written}` is not an XML entity")))?
                    .into_owned()
                    .into()
            }
            Event::Eof => {
                return Err((start, format!("<{QUESTION}> is never closed, so the input seems to be cut off")));
            }
            _ => continue,
        };
        if let Some(part) = &mut part {
            part.push_str(&piece);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_through_entities_markup_and_cdata() {
        let posts = from_xml(
            r#"<xml><Thread><RelQuestion RELQ_FACT_LABEL=" OPINION " RELQ_CATEGORY="Q &amp; A">
            <RelQSubject>Fish &amp; chips&#63;</RelQSubject><Note>aside</Note>
            <RelQBody>one<br/>two <![CDATA[<3]]></RelQBody></RelQuestion>
            <RelComment><RelCText>A reply</RelCText></RelComment></Thread>
            <RelQuestion RELQ_ID="b"><RelQSubject>Hello</RelQSubject><RelQBody/></RelQuestion></xml>"#,
        );
        let question = |subject: &str, body: &str, category: &str| Question {
            subject: subject.into(),
            body: body.into(),
            category: category.into(),
        };
        let expected = vec![
            Post {
                id: "0".into(),
                question: question("Fish & chips?", "one two <3", "Q & A"),
                label: Some(Label::Opinion),
            },
            Post { id: "b".into(), question: question("Hello", "", ""), label: None },
        ];
        assert_eq!(posts, Ok(expected));
    }
}
