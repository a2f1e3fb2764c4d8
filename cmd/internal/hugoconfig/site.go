package hugoconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/lazy"
)

// ErrNeedsBuild refuses a site whose robots.txt does not follow from its config.
var ErrNeedsBuild = errors.New("only a build gives this site's robots.txt; run hugo, and use public/robots.txt")

func needsBuild(cause string) error { return fmt.Errorf("%s, so %w", cause, ErrNeedsBuild) }

// Site is what a config says of its robots.txt.
type Site struct {
	Paths       []string // the files that were read
	Environment string
	Policy      any // for policy.Decode
	BaseURL     string
	Sitemap     string // the path of Hugo's own, if the module would list it
	Pages       error  // an ErrNeedsBuild if pages add rules to the policy
	Notes       []string

	config config
	folder string
	decode func(path string) (any, error)
}

// Load reads the whole config that a file is part of: the site's own file, then
// config/_default, then the environment's folder.
func Load(file, environment string, decode func(path string) (any, error)) (*Site, error) {
	s := &Site{Paths: []string{file}, config: config{}, folder: filepath.Dir(file), decode: decode}
	named := environmentOf(file)
	if named != "" {
		s.folder = filepath.Join(s.folder, "..", "..")
		s.Paths = ownFile(s.folder)
	}
	s.Environment = cmp.Or(environment, strings.TrimPrefix(named, "_default"), os.Getenv("HUGO_ENVIRONMENT"), os.Getenv("HUGO_ENV"))
	own := len(s.Paths)
	for _, name := range []string{"_default", cmp.Or(s.Environment, "production")} {
		s.Paths = append(s.Paths, filesBelow(filepath.Join(s.folder, "config", name), configExtensions)...)
	}
	if len(s.Paths) == 0 {
		s.Paths = []string{file}
	}
	for i, file := range s.Paths {
		value, err := decode(file)
		if err != nil {
			return nil, err
		}
		key := keyOfFile(file)
		// A file may repeat its name as its only key.
		name, _, _ := strings.Cut(filepath.Base(file), ".")
		if table, _ := value.(map[string]any); key != "" && len(table) == 1 && table[name] != nil {
			value = table[name]
		}
		if i < own && name != "params" && name != "languages" { // the site's own file may have any name
			key = ""
		}
		s.config.merge(key, value)
	}
	return s, nil
}

// FindPolicy fills in the site. It fails if the module would refuse the config, or would read more than this package does.
func (s *Site) FindPolicy() error {
	c := s.config
	if key := c.misplacedPolicy(); key != "" {
		return fmt.Errorf("%s: is not read; did you mean %s?", key, Key)
	}
	if cause := s.unsupported(); cause != "" {
		return needsBuild(cause)
	}
	if s.Policy = c[Key]; s.Policy == nil {
		if key := c.strayKey(); key != "" {
			return fmt.Errorf("%s: not a Hugo setting; in a Hugo config the policy goes under %s", key, Key)
		}
		if module := s.unreadModule(); module != "" {
			return needsBuild("the config has no " + Key + ", and the module " + module + " may have it")
		}
		s.Notes = append(s.Notes, "there is no "+Key+" in this Hugo config, so everything is allowed")
	}
	disabled := strings.ToLower(fmt.Sprint(c["disablekinds"]))
	if c["enablerobotstxt"] != true || strings.Contains(disabled, "robotstxt") {
		s.Notes = append(s.Notes, "Hugo writes no robots.txt unless enableRobotsTXT = true and the kind is not disabled")
	}
	keys, _ := s.Policy.(map[string]any)
	if pages := keys["disallowpages"]; pages != nil && fmt.Sprint(pages) != "[]" {
		s.Pages = needsBuild("the policy has disallowPages")
	} else if file := s.contentWithRules(); file != "" {
		s.Pages = needsBuild("the front matter of " + file + " bears on robots.txt")
	}
	delete(keys, "disallowpages")

	base, err := url.Parse(s.text("baseurl"))
	if err != nil || !fetch.IsURL(base.String()) {
		base = &url.URL{}
	}
	s.BaseURL = base.String()
	if keys["sitemaps"] == nil && !slices.Contains(strings.Fields(strings.Trim(disabled, "[]")), "sitemap") {
		name := path.Base(cmp.Or(s.text("sitemap.filename"), "sitemap.xml"))
		s.Sitemap = path.Join("/", base.EscapedPath(), strings.TrimSuffix(name, path.Ext(name))+".xml")
	}
	return nil
}

func (s *Site) text(key string) string {
	text, _ := s.config[key].(string)
	return text
}

var (
	unsupportedKey = lazy.Regexp(`^(versions|roles|configdir|(languages\.[^.]+\.)?cascade\.(.*\.)?(robotsdisallow|sitemap\.disable)|` +
		`languages\.[^.]+\.(params\.crawlrules|baseurl|sitemap|disablekinds|enablerobotstxt))(\.|$)`)
	unsupportedVariable = lazy.Regexp(`(?im)^HUGO.(PARAMS.CRAWLRULES|BASEURL|LANGUAGES|SITEMAP|DISABLEKINDS)[^=]*`)

	contentFolderKey = lazy.Regexp(`^((languages\.[^.]+\.)?contentdir|module\.mounts\.\d+\.source)$`)
	// frontMatter is YAML or TOML between its fences, or JSON.
	frontMatter = lazy.Regexp(`(?s)^\x{FEFF}?\s*(---.*?\n---|\+\+\+.*?\n\+\+\+|\{.*?\n\}|\{\s*"[^\n]*)`)
	pageRule    = lazy.Regexp(`(?i)robotsDisallow["']?\s*[:=]?\s*[^f\s:="']`)
	// A cascade from the home page may empty the sitemap, and an empty one is not listed.
	emptySitemap = lazy.Regexp(`(?is)cascade.*sitemap.*disable`)

	configExtensions  = strings.Fields(".toml .yaml .yml .json")
	contentExtensions = strings.Fields(".md .markdown .mdown .html .htm .org .adoc .asciidoc .ad .rst .pandoc .pdc .gotmpl")
)

// unsupported names a setting whose effect this package does not work out, or returns "".
func (s *Site) unsupported() string {
	if key := s.config.find(unsupportedKey().MatchString); key != "" {
		return "the config has " + key
	}
	if s.config["sitemap.disable"] == true && s.config[Key+".sitemaps"] == nil {
		return "the config has sitemap.disable"
	}
	if name := unsupportedVariable().FindString(strings.Join(os.Environ(), "\n")); name != "" {
		return name + " is set"
	}
	themes := filepath.Join(s.folder, cmp.Or(s.text("themesdir"), "themes"))
	entries, _ := os.ReadDir(themes) // a site need have none
	for _, entry := range entries {
		theme, err := Load(filepath.Join(themes, entry.Name(), "config", "_default", "hugo.toml"), s.Environment, s.decode)
		if err == nil && theme.config[Key] != nil {
			return "the theme " + entry.Name() + " has " + Key
		}
	}
	return ""
}

// unreadModule returns an import or theme that is given by its path, other than crawlrules's own, or "".
func (s *Site) unreadModule() string {
	modules := strings.Fields(strings.Trim(fmt.Sprint(s.config["theme"]), "[]"))
	imports, _ := s.config["module.imports"].([]any)
	for i := range imports {
		modules = append(modules, s.text("module.imports."+strconv.Itoa(i)+".path"))
	}
	for _, module := range modules {
		if strings.Contains(module, "/") && path.Base(module) != "hugo-module" {
			return module
		}
	}
	return ""
}

// contentWithRules returns a content file whose front matter bears on robots.txt, or "".
func (s *Site) contentWithRules() string {
	folders := []string{filepath.Join(s.folder, "content")}
	for key := range s.config {
		if contentFolderKey().MatchString(key) {
			folders = append(folders, filepath.Join(s.folder, s.text(key)))
		}
	}
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		for _, file := range filesBelow(folder, contentExtensions) {
			content, err := os.ReadFile(file)
			if filepath.Ext(file) != ".gotmpl" { // a content adapter is a template throughout
				content = frontMatter().Find(content)
			}
			isHome := strings.HasPrefix(file, filepath.Join(folder, "_index."))
			if err != nil || pageRule().Match(content) || isHome && emptySitemap().Match(content) {
				return file
			}
		}
	}
	return ""
}

// ownFile returns the config file in a site's folder, if it has one.
func ownFile(folder string) []string {
	for _, name := range []string{"hugo", "config"} {
		for _, extension := range configExtensions {
			if _, err := os.Stat(filepath.Join(folder, name+extension)); err == nil {
				return []string{filepath.Join(folder, name+extension)}
			}
		}
	}
	return nil
}

// filesBelow lists the files of a folder, which need not exist and may be a link.
func filesBelow(folder string, extensions []string) (files []string) {
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && slices.Contains(extensions, filepath.Ext(file)) {
			files = append(files, file)
		}
		return err
	})
	return files
}
