export const PRIVATE_NETWORK = `## Your sandbox

Each shell command has a network of its own. Start a server and its client in the same command. The project's services, such
as a database, can be reached at their loopback ports in every command. A Unix socket or any other server on this machine
cannot. Goalpost's checks can reach those, so that is no reason to be blocked.`;

/**
 * For Claude Code to run before each command on Linux, where the only way out of the command's network is its HTTP proxy.
 * Each port gets a relay through that proxy, which ends with the command.
 */
export const relayScript = (ports: number[]): string => `(
  proxy=\${HTTP_PROXY#http://}
  case $proxy in *@*) login=,proxyauth=\${proxy%@*} ;; *) login= ;; esac
  for port in ${ports.join(' ')}; do
    socat "TCP4-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr" "PROXY:127.0.0.1:127.0.0.1:$port,proxyport=\${proxy##*:}$login" &
    until grep -q ":$(printf %04X "$port") 0*:0000 0A" /proc/net/tcp || ! kill -0 $!; do sleep 0.01; done
  done
) </dev/null >/dev/null 2>&1
`;
