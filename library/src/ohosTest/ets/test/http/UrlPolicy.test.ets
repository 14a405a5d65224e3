import { describe, expect, it } from '@ohos/hypium';
import { TansrError } from '../../../../main/ets/base/TansrError';
import { checkCleartext, targetOf } from '../../../../main/ets/http/UrlPolicy';

function decision(url: string, loopback: boolean, privateNetwork: boolean): string {
  try {
    checkCleartext(targetOf(url), { loopback, privateNetwork });
    return 'allowed';
  } catch (thrown) {
    return (thrown as TansrError).code;
  }
}

/** Checks the decisions with only loopback allowed, and with only private addresses allowed. */
function check(hosts: string, asLoopback: string, asPrivate: string): void {
  for (const host of hosts.split(' ')) {
    const url = `http://${host}/api?next=http://127.0.0.1/`;
    const decided = `${host}: ${decision(url, true, false)}, ${decision(url, false, true)}`;
    expect(decided).assertEqual(`${host}: ${asLoopback}, ${asPrivate}`);
  }
}

const REFUSED = 'cleartext_refused';

export default function urlPolicyTest(): void {
  describe('UrlPolicy', () => {
    it('G8: knows loopback', 0, () => {
      check('localhost LOCALHOST:8788 127.0.0.1 127.255.0.9:80 [::1] [::1]:8788 [0:0:0:0:0:0:0:1]', 'allowed', REFUSED);
    });

    it('G8: knows private addresses', 0, () => {
      check(
        '10.0.2.2:8788 10.255.255.255 172.16.0.1 172.31.9.9 192.168.1.20 [fd12::1] [FC00::1]:1',
        REFUSED,
        'allowed',
      );
    });

    it('G8: never allows a public address, a name or a look-alike', 0, () => {
      check(
        'example.com 203.0.113.9 172.15.0.1 172.32.0.1 192.169.0.1 100.64.0.1 169.254.0.1 0.0.0.0',
        REFUSED,
        REFUSED,
      );
      check(
        '127.0.0.1.example.com localhost.example.com notlocalhost 10.0.0.1.example.com nas.local',
        REFUSED,
        REFUSED,
      );
      check('010.0.0.1 0127.0.0.1 127.0.0.256 10.0.0.01 127.1 2130706433 0x7f.0.0.1 1127.0.0.1', REFUSED, REFUSED);
      check('[2001:db8::1] [::] [::11] [1::1] [::1:1] [fd::1] [fe80::1] [::ffff:203.0.113.9]', REFUSED, REFUSED);
    });

    it('G8: refuses a URL whose host two parsers could read differently', 0, () => {
      const hosts = '127.0.0.1@example.com example.com\\@127.0.0.1 127.0.0.1\\.example.com 127.0.0.1\t.example.com';
      check(
        `${hosts} 127.0.0.1%2eexample.com 127.0.0.1:80:80 127.0.0.1。example.com [::1 /127.0.0.1`,
        'invalid_url',
        'invalid_url',
      );
    });

    it('allows HTTPS to any host, and no other scheme', 0, () => {
      expect(decision('HTTPS://Example.com:8443?x#y', false, false)).assertEqual('allowed');
      expect(decision('ftp://127.0.0.1/', true, true)).assertEqual('invalid_url');
    });
  });
}
