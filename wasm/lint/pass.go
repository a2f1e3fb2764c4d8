package lint

import (
	"slices"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// stepsPerCheck bounds the work of a check that compares rules or groups with
// each other. A step is about one comparison of two short patterns.
const stepsPerCheck = 2_000_000

// method is how a check is run.
type method struct {
	run func(*pass)
	// anyContent marks a check that still runs when the file is a web page or
	// the like, where the others would object to every line.
	anyContent bool
	repairs    bool // FixAll can resolve some of its findings
}

func (m method) inAnyContent() method { return method{m.run, true, m.repairs} }
func (m method) repairing() method    { return method{m.run, m.anyContent, true} }

// lineCheck judges one line at a time.
type lineCheck func(p *pass, line *syntax.Line, value string)

func onFile(check func(*pass)) method { return method{run: check} }

func onLines(kind syntax.Kind, check lineCheck) method {
	return onFile(func(p *pass) { p.each(p.byKind[kind], check) })
}

func onUnusualLines(check lineCheck) method {
	return onFile(func(p *pass) { p.each(p.unusual, check) })
}

func onUnusualRules(check lineCheck) method {
	return onUnusualLines(func(p *pass, line *syntax.Line, value string) {
		if isObeyed(line) {
			check(p, line, value)
		}
	})
}

// pass is one check's run over a document.
type pass struct {
	*document
	check  *Check
	drafts []*draft
	steps  int
}

// draft is a finding that may still gain repeats.
type draft struct {
	Finding
	document *document
	variant  string
	repeats  int
	lastLine int
	// longLine means that a place is on a line that is, or could become, too
	// long to be read whole. Any edit there may change what is read.
	longLine bool
}

func (d *document) run(check *Check) []Finding {
	if d.content != syntax.RobotsTxt && !check.method.anyContent {
		return nil
	}
	p := &pass{document: d, check: check, steps: stepsPerCheck}
	check.method.run(p)
	findings := make([]Finding, len(p.drafts))
	for i, draft := range p.drafts {
		findings[i] = draft.finish()
	}
	return findings
}

func (p *pass) each(lines []*syntax.Line, check lineCheck) {
	for _, line := range lines {
		check(p, line, p.Value(line))
	}
}

// spend takes steps from the check's allowance. If too few are left, it returns
// false, and the file is reported as partly checked.
func (p *pass) spend(steps int) bool { return p.spendEach(steps, 1) }

// spendEach is spend for a product, which could overflow.
func (p *pass) spendEach(count, steps int) bool {
	if count > p.steps/steps {
		p.unfinished = true
		return false
	}
	p.steps -= count * steps
	return true
}

// report records a fault, with a message as wording takes it. Call it in file
// order: later reports are folded into the first, and their messages never built.
func (p *pass) report(line *syntax.Line, span Span, id string, args ...any) *draft {
	return p.reportAs(p.check.Severity, "", line, span, id, args...)
}

// reportAs is report for a check whose faults differ in severity or remedy.
// Only reports of the same severity and variant are folded together.
func (p *pass) reportAs(severity Severity, variant string, line *syntax.Line, span Span, id string, args ...any) *draft {
	const roomForEdits = 16
	long := line.Span.End-line.Span.Start > syntax.MaxLineBytes-roomForEdits
	for _, d := range slices.Backward(p.drafts) {
		if p.Unfolded && d.Line != line.Number {
			break
		}
		if d.Severity == severity && d.variant == variant {
			d.longLine = d.longLine || long
			d.repeat(line.Number, span)
			return d
		}
	}
	d := &draft{document: p.document, variant: variant, lastLine: line.Number, longLine: long, Finding: Finding{
		Check: p.check.ID, Severity: severity, Wording: p.wording(id, args...), Line: line.Number, Span: span,
		Column: 1 + utf8.RuneCountInString(p.Source[min(line.Span.Start, span.Start):span.Start]),
	}}
	p.drafts = append(p.drafts, d)
	return d
}

// variantPerValue is the variant for a fault whose advice differs from line to line:
// the first few get a finding each, and the rest are folded.
func (p *pass) variantPerValue(value string) string {
	const most = 20
	if len(p.drafts) >= most {
		return ""
	}
	return value
}

// reportFile records a fault of the file as a whole, at its start.
func (p *pass) reportFile(id string, args ...any) *draft {
	return p.report(&syntax.Line{Number: 1}, Span{}, id, args...)
}

func (d *draft) repeat(line int, span Span) {
	if line == d.lastLine {
		return
	}
	d.lastLine = line
	if d.repeats++; d.repeats <= MaxRepeats {
		d.Repeats = append(d.Repeats, Repeat{line, span})
	}
}

func (d *draft) addSentence(id string, args ...any) {
	d.Wording = message.New("lint.sentences", d.Wording, d.document.wording(id, args...))
}

// suggest adds an edit that may change verdicts, with the message that describes
// it. An edit that does not come after those before it is dropped.
func (d *draft) suggest(edit Edit, id string, args ...any) {
	if d.Fix == nil {
		wording := message.New(id, args...)
		d.Fix = &Fix{Description: wording.String(), Wording: wording, Edits: []Edit{edit}}
		return
	}
	switch last := &d.Fix.Edits[len(d.Fix.Edits)-1]; {
	case edit.Start == last.End && edit.Text == "":
		last.End = edit.End
	case edit.Start >= last.End:
		d.Fix.Edits = append(d.Fix.Edits, edit)
	}
}

// repair is suggest for an edit that is safe under a condition. Safe and unsafe
// edits must be reported as different variants.
func (d *draft) repair(safe bool, edit Edit, id string) {
	d.suggest(edit, id)
	d.Fix.Safe = safe
}

func (d *draft) finish() Finding {
	if d.repeats > 0 {
		d.addSentence("lint.repeats", d.repeats)
	}
	d.Message = d.Wording.String()
	// Edits to a file at the limit move rules in or out of the part that is read.
	fileBytes := len(d.document.Source) + len(d.document.Unread)
	if d.Fix != nil && (d.document.foreign || d.longLine || fileBytes+max(d.Fix.growth(), 0) > syntax.MaxFileBytes) {
		d.Fix.Safe = false
	}
	return d.Finding
}
