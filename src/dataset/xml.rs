//! Which files are XML that holds the table. Beside other tables, and unless the call asks for XML, none is.

use std::sync::Arc;

use super::{Dataset, Item, Role};
use crate::meant::xml::{Element, Outline, XmlForm, XmlNaming, choose_row_tags};
use crate::meant::{ForeignKind, Format};
use crate::model::{Api, Encoding, Hashed, ItemId};
use crate::source::Codec;
use crate::spark::options;
use crate::work::{Job, Memo, QueryKey, Urgency};

#[derive(Clone)]
pub struct XmlFile {
    pub outline: Arc<Outline>,
    pub form: Hashed<XmlForm>,
    /// Whether the user named the row tag, and so chose what stands outside the rows.
    pub is_tag_called: bool,
}

impl XmlFile {
    /// The elements outside the rows, by their names.
    fn outside_rows(&self) -> Vec<(&str, &Element)> {
        let mut outside = Vec::new();
        self.outline.document.visit(&mut |name, element| {
            let is_outside = self.form.naming.name(name) != self.form.row_tag;
            outside.extend(is_outside.then_some((name, element)));
            is_outside
        });
        outside
    }

    /// The tag of elements that look like the rows, and are not in the table.
    pub fn rival_tag(&self) -> Option<&str> {
        let is_like_row = |(_, own): &(&str, &Element)| own.all_values() > 0 && own.is_like(&self.form.row);
        self.outside_rows().into_iter().find(is_like_row).map(|(name, _)| name)
    }

    /// The tags of the values that stand outside the rows.
    pub fn tags_outside(&self) -> Vec<&str> {
        self.outside_rows().into_iter().filter(|(_, own)| own.values > 0).map(|(name, _)| name).collect()
    }
}

impl Dataset {
    /// Unless `in_full`, only the head of each file is read.
    pub fn adopt_xml(&mut self, assumes_api: bool, in_full: bool, memo: &mut Memo) {
        if !(if assumes_api { self.is_mostly_xml() } else { self.call.api == Api::Xml }) {
            return;
        }
        // Without a declaration and the usual ending, XML looks like any text.
        let may_be_xml = |item: &Item| match item.role {
            Role::Table(Format::Delimited) | Role::Note => !assumes_api,
            ref role => *role == Role::Foreign(ForeignKind::Xml),
        };
        let mut outlines: Vec<(ItemId, Arc<Outline>)> = Vec::new();
        for (index, item) in self.items.iter_mut_enumerated().filter(|(_, item)| may_be_xml(item)) {
            let input = item.input.clone().with_codec(Codec::None);
            let overruled = item.overrule.given_encoding();
            let key = input.key_for(QueryKey::of(("outline", overruled, in_full)));
            let answer = memo.ask(input.subject(u64::MAX), key, Urgency::Probe, || {
                move |job: &Job| Ok(Outline::of(&input, overruled, in_full, job)?.map(Arc::new))
            });
            match answer {
                None => item.role = Role::Unknown,
                Some(Err(fault)) => item.role = Role::Unreadable(fault),
                Some(Ok(found)) => outlines.extend(Option::clone(&found).map(|outline| (index, outline))),
            }
        }
        let naming = self.xml_naming();
        let documents: Vec<&Element> = outlines.iter().map(|(_, outline)| &outline.document).collect();
        let tags = choose_row_tags(&documents, self.option("rowTag").map(str::trim), &naming);
        let row = Hashed::from(tags.row);
        for ((index, outline), row_tag) in outlines.into_iter().zip(tags.of_files) {
            let item = &mut self.items[index];
            item.survey = None;
            item.input.codec = outline.codec;
            item.role = if row_tag.is_some() { Role::Table(Format::Xml) } else { Role::Foreign(ForeignKind::Xml) };
            let form = row_tag.map(|row_tag| XmlForm { row_tag, naming: naming.clone(), row: row.clone() }.into());
            item.xml = form.map(|form| XmlFile { outline, form, is_tag_called: tags.is_called }.into());
        }
    }

    fn is_mostly_xml(&self) -> bool {
        let bytes = |role: Role| -> u64 {
            self.items.iter().filter(|item| item.role == role).map(|item| item.input.subject(u64::MAX).cost).sum()
        };
        let may_be_other_table = |item: &Item| match item.role {
            Role::Foreign(kind) => kind != ForeignKind::Xml && kind.may_hold_rows(),
            Role::Note | Role::Empty | Role::Marker | Role::Archive | Role::Excluded => false,
            _ => true,
        };
        !self.items.iter().any(may_be_other_table) && bytes(Role::Foreign(ForeignKind::Xml)) > bytes(Role::Note)
    }

    fn xml_naming(&self) -> XmlNaming {
        let prefix = self.option("attributePrefix").unwrap_or("_");
        XmlNaming {
            attribute_prefix: (!self.is_on("excludeAttribute")).then(|| prefix.into()),
            value_tag: self.option("valueTag").unwrap_or("_VALUE").into(),
            drops_prefixes: self.is_on("ignoreNamespace"),
            trims: options::is_true(&self.call, "ignoreSurroundingSpaces") != Some(false),
            null: self.option("nullValue").map(Into::into),
        }
    }

    /// That of most files.
    pub fn row_tag(&self) -> Option<&str> {
        let mut counts = std::collections::BTreeMap::<&str, usize>::new();
        self.items.iter().flat_map(|item| &item.xml).for_each(|own| *counts.entry(&own.form.row_tag).or_default() += 1);
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(tag, _)| tag)
    }

    /// Whether Spark looks for other elements than the file's rows.
    pub fn misses_row_tag(&self, file: &XmlFile) -> bool {
        self.option("rowTag").is_some_and(|tag| tag.trim() != file.form.row_tag)
    }

    /// Whether Spark decodes the file in another way than it is meant.
    pub fn garbles_xml(&self, file: &XmlFile) -> bool {
        let own = file.outline.encoding;
        if options::cuts_xml_rows(&self.call) {
            let called = self.option("encoding").map_or(Some(Encoding::UTF_8), Encoding::for_label);
            called != Some(own) && !(own.is_wide() && called.is_some_and(Encoding::is_wide))
        } else {
            !own.is_wide() && file.outline.declared_encoding.unwrap_or(Encoding::UTF_8) != own
        }
    }
}
