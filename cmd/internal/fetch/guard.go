package fetch

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"

	"github.com/crawlrules/crawlrules/cmd/internal/system"
)

// PrivateError is a refusal to let a public site point at a private network.
type PrivateError struct{ Address string }

func (*PrivateError) Error() string {
	return "refused: a private address, which a public site may not send us to"
}

// guard dials. Until it has talked to a public address, all that it was told
// came from the user or their own network. From then on it refuses private
// addresses, other than those it has already used. It judges the address that
// is dialled, so host names, redirects and changing DNS answers are all covered.
type guard struct {
	private func(netip.AddrPort) bool

	mutex     sync.Mutex
	metPublic bool
	used      []netip.AddrPort // the private ones
}

func (g *guard) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := system.Dial(ctx, network, address, g.permit)
	if err != nil {
		return nil, err
	}
	peer, err := netip.ParseAddrPort(conn.RemoteAddr().String())
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if err != nil || !g.private(peer) {
		g.metPublic = true
	} else if !slices.Contains(g.used, peer) {
		g.used = append(g.used, peer)
	}
	return conn, nil
}

func (g *guard) permit(address string) error {
	peer, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.metPublic && g.private(peer) && !slices.Contains(g.used, peer) {
		return &PrivateError{address}
	}
	return nil
}

// MetPublic reports whether the client has talked to a public address.
func (g *guard) MetPublic() bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.metPublic
}

// notPublic are the ranges that netip calls global, but that lead to no public host.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"), // carrier NAT, VPNs and some clouds
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b:1::/48"),
	netip.MustParsePrefix("2001::/32"), // Teredo and 6to4 wrap an IPv4 address
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("fec0::/10"),
}

var nat64 = netip.MustParsePrefix("64:ff9b::/96")

func isPrivate(peer netip.AddrPort) bool {
	ip := peer.Addr().Unmap().WithZone("")
	if nat64.Contains(ip) {
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	return !ip.IsGlobalUnicast() || ip.IsPrivate() ||
		slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(ip) })
}
