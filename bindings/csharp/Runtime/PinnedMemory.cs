using System;
using System.Buffers;
using System.Runtime.InteropServices;
using static Voroflood.Native;

namespace Voroflood
{
    /// <summary>Memory from vf_context_allocate_pinned. A request that uses it outlasts Dispose.</summary>
    sealed unsafe class PinnedMemory<T> : MemoryManager<T> where T : unmanaged
    {
        readonly Block block;
        readonly int length;

        public PinnedMemory(Context context, int length)
        {
            if (length < 0) throw new ArgumentOutOfRangeException(nameof(length));
            block = new Block(context, checked((nuint)Math.Max(length, 1) * (nuint)sizeof(T)));
            this.length = length;
            GetSpan().Clear();
        }

        public override Span<T> GetSpan()
        {
            block.RequireUsable();
            return new Span<T>((void*)block.DangerousGetHandle(), length);
        }

        public override MemoryHandle Pin(int elementIndex = 0)
        {
            if ((uint)elementIndex > length) throw new ArgumentOutOfRangeException(nameof(elementIndex));
            block.RequireUsable();
            bool isKept = false;
            block.DangerousAddRef(ref isKept);
            return new MemoryHandle((T*)block.DangerousGetHandle() + elementIndex, default, this);
        }

        public override void Unpin() => block.DangerousRelease();

        protected override void Dispose(bool disposing) => block.Dispose();

        sealed class Block : Handle
        {
            readonly nuint size;
            GCHandle root; // The collector cannot see the spans of this.

            public Block(Context context, nuint size)
            {
                using var call = context.Read();
                void* memory;
                vf_context_allocate_pinned(context.DangerousGetHandle(), size, &memory).Check();
                this.size = size;
                Adopt((IntPtr)memory, context);
                root = GCHandle.Alloc(this);
            }

            private protected override void Destroy()
            {
                vf_context_release_pinned(Parent.DangerousGetHandle(), (void*)handle, size);
                root.Free();
            }
        }
    }
}
