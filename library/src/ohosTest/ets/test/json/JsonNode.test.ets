import { describe, expect, it } from '@ohos/hypium';
import { JsonNode } from '../../../../main/ets/json/JsonNode';
import { thrownBy } from '../../support/Failure';

interface Order {
  id: string;
  total: number;
  note?: string;
}

export default function jsonNodeTest() {
  describe('JsonNode', () => {
    it('builds by chaining and by statements', 0, () => {
      const node = JsonNode.object().set('a', JsonNode.string('x'));
      node.set('b', JsonNode.array([JsonNode.boolean(true), JsonNode.number(2), JsonNode.null()]));
      expect(node.stringify()).assertEqual('{"a":"x","b":[true,2,null]}');
      expect(JSON.stringify([node])).assertEqual('[{"a":"x","b":[true,2,null]}]');
    });

    it('reads members by kind', 0, () => {
      const node = JsonNode.parse('\uFEFF{"s":"x","n":0,"b":false,"z":null,"list":[1]}');
      expect(
        node
          .keys()
          .map((key: string) => node.get(key)?.kind)
          .join(),
      ).assertEqual('string,number,boolean,null,array');
      expect(`${node.stringAt('s')} ${node.numberAt('n')} ${node.booleanAt('b')}`).assertEqual('x 0 false');
      expect(node.stringAt('n', 'none')).assertEqual('none');
      expect(node.has('z')).assertTrue();
      expect(node.get('list')?.has('length')).assertFalse();
      expect(node.get('list')?.items()[0].raw).assertEqual(1);
    });

    it('set never reaches a value that was read, nested or wrapped before', 0, () => {
      const node = JsonNode.object().set('a', JsonNode.object());
      const read = node.raw;
      const parent = JsonNode.array([node]);
      node.set('b', JsonNode.number(1)).set('self', node);
      node.get('a')?.set('c', JsonNode.number(2));
      expect(JSON.stringify(read)).assertEqual('{"a":{}}');
      expect(parent.stringify()).assertEqual('[{"a":{}}]');
      expect(node.stringify()).assertEqual('{"a":{},"b":1,"self":{"a":{},"b":1}}');
    });

    it('treats constructor and __proto__ as ordinary keys', 0, () => {
      const node = JsonNode.object();
      expect(node.has('constructor') || node.has('__proto__') || node.has('toString')).assertFalse();
      node.set('constructor', JsonNode.number(1)).set('__proto__', JsonNode.parse('{"admin":true}'));
      const copy = JsonNode.from(node).set('x', JsonNode.number(2));
      expect(copy.stringify()).assertEqual('{"__proto__":{"admin":true},"constructor":1,"x":2}');
      expect(copy.has('admin')).assertFalse();
      expect(copy.get('__proto__')?.booleanAt('admin')).assertTrue();
    });

    it('copies a typed object and reads it back', 0, () => {
      const order: Order = { id: 'A', total: 1.5, note: undefined };
      const node = JsonNode.from(order);
      order.id = 'B';
      expect(node.as<Order>().id).assertEqual('A');
      expect(node.keys().join()).assertEqual('id,total');
    });

    it('refuses what JSON would lose', 0, () => {
      const circle: Object[] = [];
      circle.push(circle);
      expect(thrownBy(() => JsonNode.from([NaN])).message).assertContain('NaN');
      expect(thrownBy(() => JsonNode.number(Infinity)).code).assertEqual('invalid_json');
      expect(thrownBy(() => JsonNode.from(new Map<string, string>())).message).assertContain('Map');
      expect(thrownBy(() => JsonNode.from(circle)).message).assertContain('circular');
      expect(thrownBy(() => JsonNode.string('x').set('a', JsonNode.null())).message).assertContain('string');
    });
  });
}
