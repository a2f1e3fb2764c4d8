//go:build !wasip1

package message

// Only the CLI names the crawlers that a change is for.
func init() { english["audience"] = audience }

var audience = map[string]string{
	"audience.all":        "Every crawler",
	"audience.all-but":    "Every crawler but {0}",
	"audience.others":     "Crawlers that are neither known nor named",
	"audience.and-others": "{0}, and crawlers that are neither known nor named",
	"audience.and-more":   "{0} and {1} more",
	"audience.purpose":    "{0} (all {1})",
	"audience.some":       "{0} ({1} of {2})",
	"audience.record":     "{0}: {1}",
}
