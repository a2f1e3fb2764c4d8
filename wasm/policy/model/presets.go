package model

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

// Preset is a ready-made part of a policy.
type Preset struct {
	Name        string         `json:"name"`
	Title       string         `json:"title"`
	Description string         `json:"description"`
	Disallow    []string       `json:"disallow,omitempty"`
	Allow       []string       `json:"allow,omitempty"`
	Block       []bots.Purpose `json:"block,omitempty"`
	// Close disallows the whole site, apart from the crawlers in except.
	Close bool `json:"close,omitempty"`
	// Admit lifts a whole-site Disallow for the crawlers of these purposes.
	Admit []bots.Purpose `json:"admit,omitempty"`
}

// A path is given as "/x$", "/x/" and "/x?" so that /cart never blocks /cartoons.
var presets = []Preset{
	{
		Name: "allow-all", Title: "Allow everything",
		Description: "Every crawler may fetch every page.",
	},
	{
		Name: "block-all", Title: "Block everything",
		Description: "No crawler may fetch anything. The site drops out of search.",
		Close:       true,
	},
	{
		Name: "block-ai", Title: "Block AI crawlers",
		Description: "Refuses AI training, AI search and AI assistants. Search and link previews keep working.",
		Block:       []bots.Purpose{bots.AITraining, bots.AISearch, bots.AIUser},
	},
	{
		Name: "block-ai-training", Title: "Block AI training",
		Description: "Refuses AI training, but stays in search, AI answers and link previews.",
		Block:       []bots.Purpose{bots.AITraining},
	},
	{
		Name: "allow-social", Title: "Keep link previews",
		Description: "Lets link-preview crawlers into a site that is otherwise closed.",
		Admit:       []bots.Purpose{bots.Social},
	},
	{
		Name: "wordpress", Title: "WordPress",
		Description: "Keeps crawlers out of the dashboard, and leaves open all that pages need to render.",
		Disallow:    []string{"/wp-admin/"},
		Allow:       []string{"/wp-admin/admin-ajax.php"},
	},
	{
		Name: "shop", Title: "Online shop",
		Description: "Keeps crawlers out of the cart, the checkout and filtered listings.",
		Disallow: []string{
			"/cart$", "/cart/", "/cart?", "/basket$", "/basket/", "/basket?", "/checkout$", "/checkout/", "/checkout?",
			"/checkouts/", "/*?add-to-cart=", "/*&add-to-cart=", "/*?filter", "/*&filter",
			"/*?min_price=", "/*&min_price=", "/*?max_price=", "/*&max_price=",
		},
	},
	{
		Name: "forum", Title: "Forum",
		Description: "Keeps crawlers out of reply forms and member profiles.",
		Disallow: []string{
			"/*/reply$", "/*/reply?", "/*?replytocom=", "/*&replytocom=", "/*posting.php", "/*newreply.php",
			"/*memberlist.php", "/*ucp.php", "/members/", "/profile/", "/u/", "/user/", "/users/",
		},
	},
	{
		Name: "crawl-traps", Title: "Avoid crawl traps",
		Description: "Keeps crawlers out of site search, print views and sorted copies of a listing.",
		Disallow: []string{
			"/search$", "/search/", "/search?", "/*?s=", "/*&s=", "/print/", "/*/print$", "/*/print/$",
			"/*?print=", "/*&print=", "/*?sort=", "/*&sort=", "/*?sort_by=", "/*&sort_by=", "/*?orderby=", "/*&orderby=",
		},
	},
}

// Presets returns every preset. The result is read-only.
func Presets() []Preset { return presets }

// PresetNames returns the name of every preset.
func PresetNames() (names []string) {
	for _, preset := range presets {
		names = append(names, preset.Name)
	}
	return names
}

// FindPreset returns the preset of a name, ignoring case, or nil.
func FindPreset(name string) *Preset {
	for i := range presets {
		if strings.EqualFold(presets[i].Name, name) {
			return &presets[i]
		}
	}
	return nil
}
