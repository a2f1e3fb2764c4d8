package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

func (r checker) indexing(all []model.Indexing) (clean []model.Indexing) {
	agents, paths := 0, 0
	for i, entry := range all {
		key := report.Item("indexing", i)
		clean = append(clean, model.Indexing{
			Paths:      r.each(key+".paths", entry.Paths, pattern),
			Agents:     r.each(key+".agents", entry.Agents, singleCrawler),
			Directives: r.each(key+".directives", entry.Directives, directive),
		})
		if len(entry.Paths) == 0 {
			r.Fail(key+".paths", "policy.indexing.no-paths")
		}
		if len(entry.Directives) == 0 {
			r.Fail(key+".directives", "policy.indexing.no-directives")
		}
		agents += max(len(entry.Agents), 1)
		paths += max(len(entry.Agents), 1) * len(entry.Paths)
	}
	if agents > model.MaxIndexingAgents || paths > model.MaxIndexingPaths {
		r.Fail("indexing", "policy.indexing.too-large", model.MaxIndexingAgents, model.MaxIndexingPaths)
	}
	return clean
}

// singleCrawler takes the name of one crawler, which no reader can take for a directive.
func singleCrawler(value string) (string, *Fault) {
	if value == "*" || bots.ParsePurposes(value) != nil || strings.EqualFold(value, "robots") || slices.Contains(model.DirectiveNames(), strings.ToLower(value)) {
		return refuse("policy.indexing.agent", report.Key("agents"))
	}
	return AgentName(value)
}

// directive returns a directive in its standard spelling.
func directive(text string) (string, *Fault) {
	name, value, hasValue := strings.Cut(text, ":")
	name, value = strings.ToLower(strings.Trim(name, " ")), strings.Trim(value, " ")
	whole := name
	if hasValue {
		whole += ":" + strings.ToLower(value)
	}
	switch {
	case slices.Contains(model.Directives, whole):
		return whole, nil
	case name == model.UnavailableAfter:
		if !isDate(value) {
			return refuse("policy.directive.date")
		}
		return name + ": " + value, nil
	case strings.Contains(text, ","):
		return refuse("policy.directive.list")
	case name == model.MaxSnippet || name == model.MaxVideoPreview:
		if n, err := strconv.ParseInt(value, 10, 32); err != nil || n < -1 || strconv.FormatInt(n, 10) != value {
			return refuse("policy.directive.number", name)
		}
		return whole, nil
	case bots.Lookup(name) != nil:
		return refuse("policy.directive.agent", report.Key("agents"))
	}
	names := model.DirectiveNames()
	if slices.Contains(names, name) {
		forms := slices.DeleteFunc(slices.Clone(model.Directives), func(form string) bool { return !strings.HasPrefix(form+":", name+":") })
		return refuse("policy.directive.value", strings.Join(forms, ", "))
	}
	if meant := spell.Nearest(name, names); meant != "" {
		return refuse("policy.directive.guess", report.Quote(meant+whole[len(name):]))
	}
	return refuse("policy.directive", strings.Join(names, ", "))
}

const months = "jan feb mar apr may jun jul aug sep oct nov dec "

// isDate takes ISO 8601, and RFC 822 without the weekday, whose comma would end the directive.
func isDate(text string) bool {
	if !madeOf(text, "-+: ") {
		return false
	}
	text = strings.ToLower(text)
	for _, layout := range []string{"0000-00-00", "0000-00-00t29:59:59z", "0000-00-00t29:59:59+19:59", "0000-00-00t29:59:59-19:59"} {
		if fits(text, layout) {
			return isDay(text[:4], text[5:7], text[8:10])
		}
	}
	if strings.Index(text, " ") == 1 {
		text = "0" + text
	}
	if !fits(text, "00 aaa 0000 29:59:59 aaa") {
		return false
	}
	at := strings.Index(months, text[3:7])
	return at >= 0 && isDay(text[7:11], strconv.Itoa(at/4+1), text[:2])
}

// fits compares text with a layout, in which "a" is any letter, 0 any digit, and another digit the highest.
func fits(text, layout string) bool {
	for i, highest := range []byte(layout) {
		lowest := highest
		switch {
		case highest == 'a':
			highest = 'z'
		case highest == '0':
			highest = '9'
		case '0' < highest && highest <= '9':
			lowest = '0'
		}
		if len(text) != len(layout) || text[i] < lowest || text[i] > highest {
			return false
		}
	}
	return true
}

func isDay(year, month, day string) bool {
	y, _ := strconv.Atoi(year) // each is made of digits
	m, _ := strconv.Atoi(month)
	d, _ := strconv.Atoi(day)
	days := [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}
	if y%4 == 0 && (y%100 != 0 || y%400 == 0) {
		days[1]++
	}
	return 1 <= m && m <= len(days) && 1 <= d && d <= days[m-1]
}
