package policyfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Find returns the path of a folder's policy, or else of its Hugo config.
func Find(dir string) (string, error) {
	if own := Existing(filepath.Join(dir, "crawlrules")); len(own) > 1 {
		return "", fmt.Errorf("there are several policies here (%s); name the one to use", strings.Join(own, ", "))
	}
	for _, stem := range []string{"crawlrules", "hugo", "config/_default/hugo", "config/_default/config", "config"} {
		if found := Existing(filepath.Join(dir, stem)); found != nil {
			return found[0], nil
		}
	}
	return "", errors.New("no crawlrules.toml, .yaml, .yml or .json here, and no Hugo config; name a policy, or start one with crawlrules init")
}

// Existing returns the files that are named stem plus one of Extensions.
func Existing(stem string) []string {
	var found []string
	for _, extension := range Extensions {
		if _, err := os.Lstat(stem + extension); err == nil {
			found = append(found, stem+extension)
		}
	}
	return found
}
