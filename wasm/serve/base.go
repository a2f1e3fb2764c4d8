package serve

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// originAnswer is an origin's last answer to a request for /robots.txt, after redirects.
type originAnswer struct {
	status      int
	contentType string
	body        []byte
}

// errPage means that the site probably has no file: many send an ordinary page in place of a 404.
var errPage = errors.New("the origin answers with a page in place of its file")

// base returns the robots.txt in an answer, which is empty if the site has none.
// An error means that the site may have rules which were not shown.
func (a originAnswer) base() ([]byte, error) {
	switch {
	case a.status == http.StatusNotFound, a.status == http.StatusGone:
		return nil, nil
	case a.status == http.StatusForbidden && bytes.Contains(a.body, []byte("<Code>AccessDenied</Code>")):
		return nil, errPage // how S3 says that a file is missing
	case a.status != http.StatusOK:
		return nil, errors.New("the origin answers " + strconv.Itoa(a.status))
	}
	text := string(a.body)
	for s := syntax.NewScanner(text); s.Scan(); {
		if s.Kind == syntax.UserAgent {
			return a.body, nil
		}
	}
	switch content := syntax.Parse(a.body).Content(); {
	case strings.TrimSpace(text) == "" && strings.Contains(strings.ToLower(a.contentType), "html"):
		return nil, errors.New("the origin answers with an empty page")
	case content == syntax.RobotsTxt, content == syntax.UTF16:
		return a.body, nil
	case isChallenge(text):
		return nil, errors.New("the origin answers with a challenge, a login or an error page")
	}
	return nil, errPage
}

var challengeWords = []string{
	"captcha", "challenge", "just a moment", "one moment", "please wait", "your browser before", "checking your browser", "attention required",
	"are human", "you human", "a human", "a robot", "security check", "access denied", "request rejected", "incapsula", "awswaf", "sucuri",
	"ddos", "slowaes", `type="password"`, "maintenance", "fatal error", "database", "waiting room",
}

// isChallenge goes by the words of a short page. A long one is a site's own, unless its title says otherwise.
func isChallenge(page string) bool {
	const short = 4 << 10
	if page = strings.ToLower(page); len(page) > short {
		_, page, _ = strings.Cut(page, "<title")
		page, _, _ = strings.Cut(page, "</title")
	}
	// Ordinary pages load these scripts too.
	page = strings.NewReplacer("recaptcha/", "", "challenge-platform/scripts", "").Replace(page)
	return slices.ContainsFunc(challengeWords, func(word string) bool { return strings.Contains(page, word) })
}
