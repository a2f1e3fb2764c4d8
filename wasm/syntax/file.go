package syntax

import "strings"

// File is a parsed robots.txt.
type File struct {
	Source string  // the part that crawlers read, which all spans point into
	Unread string  // the rest, past MaxFileBytes
	Lines  []Line  // every line of Source
	Groups []Group // in file order
}

// Group is a run of User-agent lines and all that follows, up to the next run.
// Only a rule ends a run: blank lines and other records do not.
type Group struct {
	Lines []Line // part of File.Lines, starting with a User-agent line
}

// Heading is a run of User-agent lines with no other record among them, and the
// delays up to the next such run. A group has several when it is fused:
//
//	User-agent: bingbot
//	Crawl-delay: 1
//	User-agent: *
//	Disallow: /cart/
//
// The rule holds for both names, as RFC 9309 says. The RFC has no delays, and
// their writer means each for the names directly above it.
type Heading struct{ Names, Delays []*Line }

// Record is a line with a key and a value.
type Record struct {
	Kind  Kind   `json:"-"`
	Key   string `json:"key"` // the standard spelling, or an unknown key as written
	Value string `json:"value"`
	Line  int    `json:"line"`
}

// Parse reads a file. It never fails, and keeps no reference to src.
func Parse(src []byte) *File {
	text := string(src)
	read := min(len(text), MaxFileBytes)
	f := &File{Source: text[:read], Unread: text[read:]}
	f.Lines = make([]Line, 0, strings.Count(f.Source, "\n")+1)
	var starts []int
	for s := NewScanner(f.Source); s.Scan(); {
		if s.Group == len(starts) {
			starts = append(starts, len(f.Lines))
		}
		f.Lines = append(f.Lines, s.Line)
	}
	f.Groups = make([]Group, len(starts))
	end := len(f.Lines)
	for i := len(starts) - 1; i >= 0; i-- {
		f.Groups[i].Lines, end = f.Lines[starts[i]:end:end], starts[i]
	}
	return f
}

// Value returns a line's value.
func (f *File) Value(line *Line) string { return line.Value.In(f.Source) }

// Record returns the key and value of a line whose kind IsRecord.
func (f *File) Record(line *Line) Record {
	key := line.Kind.Key()
	if key == "" {
		key = line.Key.In(f.Source)
	}
	return Record{Kind: line.Kind, Key: key, Value: f.Value(line), Line: line.Number}
}

// Records returns the file's records of one kind, whichever group they lie in.
func (f *File) Records(kind Kind) []Record {
	var records []Record
	for i := range f.Lines {
		if line := &f.Lines[i]; line.Kind == kind && kind.IsRecord() {
			records = append(records, f.Record(line))
		}
	}
	return records
}

// Sitemaps returns the values of the Sitemap lines that have one.
func (f *File) Sitemaps() []string {
	var urls []string
	for _, record := range f.Records(Sitemap) {
		if record.Value != "" {
			urls = append(urls, record.Value)
		}
	}
	return urls
}

// Headings returns the file's headings, in order.
func (f *File) Headings() []Heading {
	var headings []Heading
	amongNames := false
	for i := range f.Lines {
		line := &f.Lines[i]
		if !line.Kind.IsRecord() || headings == nil && line.Kind != UserAgent {
			continue
		}
		if line.Kind == UserAgent && !amongNames {
			headings = append(headings, Heading{})
		}
		last := &headings[len(headings)-1]
		if amongNames = line.Kind == UserAgent; amongNames {
			last.Names = append(last.Names, line)
		} else if line.Kind.IsDelay() {
			last.Delays = append(last.Delays, line)
		}
	}
	return headings
}
