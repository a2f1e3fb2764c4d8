package serve

const (
	MaxMergedHosts = maxMergedHosts
	RetryAfter     = retryAfter
	WaitAfter      = waitAfter
)

// Editions returns the production edition, then the staging one if there is one.
func (s *Site) Editions() []*Edition {
	if s.staging == nil {
		return []*Edition{s.production}
	}
	return []*Edition{s.production, s.staging}
}

func (s *Site) Varies() bool { return s.varies(s.For("")) }
