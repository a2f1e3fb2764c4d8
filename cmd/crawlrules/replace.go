package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/loss"
	"github.com/crawlrules/crawlrules/cmd/internal/policyfile"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serverrules"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// mostLostShown is how many lines a refusal prints.
const mostLostShown = 20

func sameFile(path, other string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(other)
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

// refuseInputs keeps a robots.txt from replacing a policy, under any name.
func refuseInputs(output string, file *policyfile.File) error {
	for _, path := range file.Inputs {
		if sameFile(path, output) {
			return fmt.Errorf("-o %s would overwrite the policy %s, which not even --force does", output, path)
		}
	}
	if policyfile.Is(output) {
		return fmt.Errorf("-o %s is named like a policy; -o says where the robots.txt goes", output)
	}
	return nil
}

// refuseLoss is an error if what is generated lacks something that the owner wrote in the output.
func (a *app) refuseLoss(output, format string, src, base *source.Source) error {
	info, err := os.Stat(output)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (!info.Mode().IsRegular() || info.Size() == 0) {
		return nil
	}
	if err == nil && format == robotsFormat && info.Size() > source.MaxBytes {
		return fmt.Errorf("%s is too large to be a robots.txt, so nothing was written; replace it with --force", output)
	}
	switch old, err := os.ReadFile(output); {
	case err != nil:
		return fmt.Errorf("cannot tell what would be lost (%w), so nothing was written; replace it with --force", err)
	case format == robotsFormat:
		return a.refuseLostLines(output, old, src, base)
	case !serverrules.IsUnedited(string(old)):
		return fmt.Errorf("%s holds more than server rules as crawlrules wrote them, so nothing was written; give the rules a file of their own, or replace this one with --force", output)
	}
	return nil
}

func (a *app) refuseLostLines(output string, old []byte, src, base *source.Source) error {
	texts := []string{loss.Comments(src.Policy.Policy)}
	for _, path := range src.Policy.Inputs {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		texts = append(texts, string(text))
	}
	// What a staging file leaves out is still in the policy, unless it is from the only copy of a base.
	kept := []byte(src.Compiled.Text())
	if base != nil && src.Generated.Mode != policy.Production && (base.Kind == source.Stdin || sameFile(base.Name, output)) {
		kept = src.Text
	}
	lost := loss.AfterMerge(loss.Between(old, kept, texts...), old, kept)
	owners := slices.DeleteFunc(slices.Clone(lost), func(line loss.Line) bool { return line.Generated })
	if len(owners) > 0 {
		for _, line := range owners[:min(len(owners), mostLostShown)] {
			a.warnf("%s:%d: %s", output, line.Number, whatIsLost(line))
		}
		return fmt.Errorf("%s would lose %s, so nothing was written; add what is missing to %s (crawlrules import shows how), or replace the file with --force",
			output, terminal.Count(len(owners), "line"), src.Name)
	}
	// A line that was added just where the generator would put it looks like one that left the policy.
	// These notes may then be its only copy, so none is left out.
	for _, line := range lost {
		if !line.IsBoilerplate() {
			a.notef("%s:%d: this line goes, as the policy does not have it: %s", output, line.Number, line)
		}
	}
	return nil
}

func whatIsLost(line loss.Line) string {
	switch {
	case line.Comment && line.Kind != syntax.Comment:
		return fmt.Sprintf("the comment on this line would be lost: %.200s", line)
	case line.Kind == syntax.Sitemap && !strings.Contains(line.Text, "//"):
		return fmt.Sprintf("this line would be lost: %.200s; a relative sitemap needs the key site, which crawlrules import --site sets", line)
	}
	return fmt.Sprintf("this line would be lost: %.200s", line)
}
