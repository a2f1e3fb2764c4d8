// Package lazy keeps out of the program's start what few of its runs need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is regexp.MustCompile, put off until the first use.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
