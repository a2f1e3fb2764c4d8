package starter

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/crawlrules/crawlrules/cmd/internal/loss"
	"github.com/crawlrules/crawlrules/cmd/internal/policytext"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// usualFolders are where sites keep a robots.txt: sources first, then what a build makes of them.
var usualFolders = strings.Fields(`. static public src src/static src/public app src/app assets src/assets source content docs
	web www wwwroot webroot public_html htdocs httpdocs html pub site dist build out _site`)

// FindRobots returns the paths of the robots.txt files in the usual folders.
func FindRobots() (paths []string) {
	for _, folder := range usualFolders {
		path := filepath.Join(folder, "robots.txt")
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	return paths
}

// Keep adds the choices to the import of a site's robots.txt. It returns the
// crawlers that the presets would block, but that the file lets in by name.
func (s *Starter) Keep(robots []byte, imported policy.Imported) (spared []string, err error) {
	p := imported.Policy
	if len(s.Presets) > 0 {
		p.Presets = slices.DeleteFunc(p.Presets, func(name string) bool { return name == "allow-all" })
	}
	for _, name := range s.Presets {
		if !slices.Contains(p.Presets, name) {
			p.Presets = append(p.Presets, name)
		}
	}
	leftOpen := LeftOpenByStar(robots, imported.Policy)
	p.Except = slices.DeleteFunc(p.Except, func(name string) bool { return slices.Contains(leftOpen, name) && s.presetBlocks(bots.Lookup(name)) })
	s.policy, s.comments, s.robots = p, imported.Comments, append([]byte{}, robots...)
	spared = s.settleGroups()
	lost, err := s.lost()
	for _, line := range lost {
		for _, name := range line.ShutOut {
			if bots.Lookup(name) != nil && !slices.ContainsFunc(p.Except, func(other string) bool { return strings.EqualFold(name, other) }) {
				p.Except, spared = append(p.Except, name), append(spared, name)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return spared, s.check()
}

// LeftOpenByStar returns the exceptions of a closed site that its owner never wrote.
func LeftOpenByStar(robots []byte, p *policy.Policy) []string {
	if !slices.Contains(p.Presets, "block-all") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Except), func(name string) bool {
		bot := bots.Lookup(name)
		return bot == nil || !bot.IgnoresStar || match.Compile(robots, name).Explain("/").Group.Line > 0
	})
}

// settleGroups deals with crawlers that a preset blocks and that have a group,
// which a policy refuses. Each keeps its group, and is shut out by another unless
// the file lets it in. It returns those.
func (s *Starter) settleGroups() (spared []string) {
	p, file := s.policy, match.Parse(s.robots)
	var shutOut []string
	for _, group := range p.Groups {
		for _, name := range group.Agents {
			if bot := bots.Lookup(name); bot == nil || !s.presetBlocks(bot) || slices.Contains(p.Except, bot.Token) {
				continue
			}
			p.Except = append(p.Except, bots.Lookup(name).Token)
			switch crawler := file.For(name); {
			case crawler.ShutOut():
			case len(crawler.Rules()) == 0 || slices.ContainsFunc(crawler.Rules(), func(r match.Rule) bool { return r.Allow }):
				spared = append(spared, name)
			default:
				shutOut = append(shutOut, name)
			}
			if note := (model.ImportComment{Key: "except", Place: model.Above, Text: "The presets leave these to their groups below."}); !slices.Contains(s.comments, note) {
				s.comments = append(s.comments, note)
			}
		}
	}
	if shutOut != nil {
		p.Groups = append(p.Groups, policy.Group{Agents: shutOut, Comment: boilerplate.ByName, Inherit: new(false), Disallow: []string{"/"}})
	}
	return spared
}

func (s *Starter) presetBlocks(bot *bots.Bot) bool {
	return slices.ContainsFunc(model.Presets(), func(preset model.Preset) bool {
		return slices.Contains(s.Presets, preset.Name) && slices.ContainsFunc(preset.Block, bot.Has)
	})
}

// KeepsRobots reports whether the policy starts from a robots.txt.
func (s *Starter) KeepsRobots() bool { return s.robots != nil }

// lost returns the lines of the site's file that neither the policy nor these texts keep.
func (s *Starter) lost(texts ...string) ([]loss.Line, error) {
	result, err := policy.Generate(s.policy, policy.Options{})
	if err != nil {
		return nil, err
	}
	lost := loss.Between(s.robots, []byte(result.Text), append(texts, loss.Comments(s.policy))...)
	return slices.DeleteFunc(lost, func(line loss.Line) bool { return line.Generated && line.Kind == syntax.Comment }), nil
}

// keptTOML ends with the lines that have no place in a policy, as comments.
func (s *Starter) keptTOML() ([]byte, error) {
	text, err := policytext.Encode(s.policy, s.comments, "toml")
	if err != nil {
		return nil, err
	}
	lost, err := s.lost(string(text))
	if err != nil || len(lost) == 0 {
		return text, err
	}
	comments := append(slices.Clip(s.comments), model.ImportComment{Text: "These lines of the old robots.txt are not served as they were:"})
	for _, line := range lost {
		comments = append(comments, model.ImportComment{Text: strings.ToValidUTF8(line.Text, "\uFFFD")})
	}
	return policytext.Encode(s.policy, comments, "toml")
}

// serveComments puts what only a TOML comment could hold into the policy's comment,
// as JSON has none. Each was public before.
func (s *Starter) serveComments() error {
	lost, err := s.lost()
	if err != nil || len(lost) == 0 {
		return err
	}
	file := syntax.Parse(s.robots)
	lines := []string{s.policy.Comment, ""}
	for _, line := range lost {
		text := strings.TrimPrefix(line.Text, "# ")
		if line.Kind == syntax.Comment && line.Number < len(file.Lines) && file.Lines[line.Number].Kind.IsRule() {
			text += " # above " + file.Lines[line.Number].Span.In(file.Source)
		}
		lines = append(lines, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, text))
	}
	s.policy.Comment = strings.TrimSpace(strings.Join(lines, "\n"))
	return s.check()
}
