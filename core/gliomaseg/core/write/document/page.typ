#let given = json(bytes(sys.inputs.document))
#let grey = luma(75)
#let rule = 0.5pt + luma(200)

#set document(title: given.title)
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", region: "gb", ligatures: false)
#set par(leading: 0.5em, spacing: 0.6em)
#set block(spacing: 0.7em)
#set page(
  paper: "a4",
  margin: (x: 14mm, top: 13mm, bottom: 17mm),
  footer: context text(size: 8.5pt, fill: grey)[
    #given.subject #h(1fr) #given.notice Page #counter(page).display("1 of 1", both: true)
  ],
)
#show heading: set text(size: 11pt)
#show heading: set block(above: 1em, below: 0.5em)
// File names and UIDs have no spaces at which a line could end.
#show regex("[^ ]{28,}"): word => word.text.clusters().join(sym.zws)

#let cell(words, colours) = {
  if words in colours { box(width: 10pt, height: 6pt, fill: rgb(..colours.at(words))) + h(4pt) }
  words
}
#let draw = (
  heading: it => heading(it.text),
  lead: it => block(above: 1em, below: 0.9em, text(size: 12.5pt, weight: "bold", it.text)),
  plain: it => block(above: 0.8em, it.text),
  small: it => par(text(size: 8.5pt, fill: grey, it.text)),
  warning: it => block(
    stroke: (left: 3pt + rgb("#d55e00")), inset: (left: 7pt, y: 2.5pt), spacing: 0.3em, it.text,
  ),
  facts: it => grid(
    columns: (1fr,) * it.columns,
    gutter: 0.55em,
    ..it.pairs.map(((name, value)) => [#text(fill: grey, name + ":") #value]),
  ),
  table: it => table(
    columns: (1fr,) + (auto,) * (it.headings.len() - 1),
    align: (x, _) => if x in it.numeric { right } else { left },
    stroke: (bottom: rule, rest: none),
    inset: (x, _) => (left: if x > 0 { 12pt } else { 0pt }, right: 0pt, y: 3pt),
    table.header(..it.headings.map(words => text(fill: grey, words))),
    ..it.rows.flatten().map(words => cell(words, it.colours)),
  ),
  pictures: it => align(center, block(width: it.width * 100%, grid(
    columns: (1fr,) * it.columns,
    gutter: 1mm,
    ..it.images.map(((description, jpeg)) => image(bytes(jpeg), alt: description, width: 100%)),
  ))),
)

#block(stroke: (bottom: 1.5pt), inset: (bottom: 5pt), width: 100%)[
  #text(size: 16pt, weight: "bold", given.title) #h(1fr) *#given.notice*
]
#for part in given.blocks { draw.at(part.kind)(part) }
