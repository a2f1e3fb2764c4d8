package policy_test

import (
	"testing"

	"github.com/crawlrules/crawlrules/wasm/policy"
)

func TestABuildIsNotStagingByAnAddressThatProductionGets(t *testing.T) {
	c, err := policy.Compile(&policy.Policy{
		Site: "https://example.com", Staging: policy.Staging{Hosts: []string{"*", "staging.shop.pages.dev"}},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[policy.Target]policy.Mode{
		{Host: "https://a1b2c3d4.shop.pages.dev/"}:                policy.Production,
		{Host: "main--shop.netlify.app"}:                          policy.Production,
		{Host: "Shop-9f2k-team.vercel.app."}:                      policy.Production,
		{Host: "a1b2c3d4.shop.pages.dev", Environment: "preview"}: policy.Close,
		{Host: "staging.shop.pages.dev"}:                          policy.Close,
		{Host: "deploy-preview-7--shop.netlify.app"}:              policy.Close,
		{Host: "mypages.dev"}:                                     policy.Close,
	} {
		got := c.ForBuild(target)
		if warned := len(got.Warnings) > 0 && got.Warnings[0].ID == "deploy-host"; got.Mode != want || warned != (want == policy.Production) {
			t.Errorf("%v: got %s with %v, want %s", target, got.Mode, got.Warnings, want)
		}
	}
}
