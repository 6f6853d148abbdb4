package classroom

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"fulcrum/model/class"
)

// invitation is how to join.
type invitation struct {
	listening netip.AddrPort
	// hosts is the addresses that reach the server, the likeliest first.
	hosts             []netip.Addr
	code, fingerprint string
	// alias is the name under which a student's ssh remembers the host key. It is made from the key, so that
	// another teacher's class at the same address is a new host, and an impostor of this one is still refused.
	alias string
}

func newInvitation(listening netip.AddrPort, own []netip.Addr, code string, key gossh.PublicKey) invitation {
	digest := sha256.Sum256(key.Marshal())
	return invitation{
		listening: listening, hosts: hostsOf(listening.Addr(), own), code: code,
		fingerprint: gossh.FingerprintSHA256(key), alias: hex.EncodeToString(digest[:3]),
	}
}

// ownAddresses is those of this computer's network interfaces.
func ownAddresses() (own []netip.Addr) {
	all, _ := net.InterfaceAddrs() // with none, the invitation names loopback
	for _, a := range all {
		if prefix, err := netip.ParsePrefix(a.String()); err == nil {
			own = append(own, prefix.Addr())
		}
	}
	return own
}

// hostsOf is the addresses to give out for a listener, IPv4 first.
func hostsOf(listening netip.Addr, own []netip.Addr) []netip.Addr {
	if !listening.IsUnspecified() {
		return []netip.Addr{listening}
	}
	hosts := slices.DeleteFunc(slices.Clone(own), func(a netip.Addr) bool { return !a.IsGlobalUnicast() })
	slices.SortStableFunc(hosts, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	if len(hosts) == 0 {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	return hosts
}

func (i invitation) command() string {
	port := fmt.Sprintf("-p %d ", i.listening.Port())
	if i.listening.Port() == 22 {
		port = ""
	}
	return fmt.Sprintf("ssh %s%s -o HostKeyAlias=%s", port, i.hosts[0], i.alias)
}

func (i invitation) local() bool { return i.listening.Addr().IsLoopback() }

func (i invitation) greeting() string {
	if i.local() {
		return fmt.Sprintf("Host key %s. Only this computer can join.", i.fingerprint)
	}
	return fmt.Sprintf("Host key %s. Other computers can join, with the code.", i.fingerprint)
}

func (i invitation) lines(password string) []string {
	lines := []string{"Students run: " + i.command(), password, "Host key: " + i.fingerprint}
	port := i.listening.Port()
	if i.local() {
		return append(lines, fmt.Sprintf("Only people on this computer can join. To let others in, "+
			"start with --listen :%d.", port))
	}
	lines = append(lines, fmt.Sprintf("Anyone who can reach TCP port %d of this computer and has the code can join. "+
		"If students cannot connect, allow that port in the firewall and check that they are on the same network.",
		port))
	var others []string
	for _, host := range i.hosts[1:] {
		others = append(others, host.String())
	}
	if others != nil {
		lines = append(lines, "Other addresses of this computer: "+strings.Join(others, ", "))
	}
	return lines
}

// welcome is what a student is told of coming back. One on a class list has their code, so it is kept off their screen.
func (r *room) welcome(who *student) class.RoomState {
	const garbled = "If the charts look garbled, connect as the user ascii (ssh -l ascii ...). " +
		"The user mono gets no colour, and plain gets ASCII without colour."
	if r.listed() {
		const kept = "Your answers are kept as you give them, and your code brings you back to them."
		return class.RoomState{Greeting: "You are " + who.marks.Name + ". " + kept,
			Banner: []string{who.marks.Name}, Details: []string{kept + " Keep it to yourself.", garbled}}
	}
	lost := "Without it you would have to start again."
	if r.taught {
		lost = "If you lose the code, your teacher can look it up."
	}
	return class.RoomState{
		Greeting: "Note your personal code, " + who.code +
			": as the password, it brings your work back if the link drops.",
		Banner: []string{"your code " + who.code},
		Details: []string{
			"Your personal code is " + who.code + ". Note it down, and keep it to yourself.",
			"If your link drops, run the same ssh command and give this code as the password. " +
				"Your work and your point in the class plot come back. " + lost,
			garbled,
		},
	}
}
