#nullable enable

namespace Aura
{
    /// <summary>
    /// A doubly linked list whose nodes can be used again. The layer needs only Mono's core library, which has no
    /// <c>LinkedList</c>.
    /// </summary>
    internal sealed class Chain<T> where T : class
    {
        private ChainNode<T>? _last;

        internal ChainNode<T>? First { get; private set; }

        internal int Count { get; private set; }

        internal ChainNode<T> AddLast(ChainNode<T> node)
        {
            (node.Chain, node.Previous) = (this, _last);
            _ = _last == null ? First = node : _last.Next = node;
            Count++;
            return _last = node;
        }

        internal void Remove(ChainNode<T> node)
        {
            _ = node.Previous == null ? First = node.Next : node.Previous.Next = node.Next;
            _ = node.Next == null ? _last = node.Previous : node.Next.Previous = node.Previous;
            (node.Chain, node.Previous, node.Next) = (null, null, null);
            Count--;
        }
    }

    internal sealed class ChainNode<T> where T : class
    {
        internal ChainNode(T value) => Value = value;

        internal T Value { get; }

        internal Chain<T>? Chain { get; set; }

        internal ChainNode<T>? Previous { get; set; }

        internal ChainNode<T>? Next { get; set; }
    }
}
