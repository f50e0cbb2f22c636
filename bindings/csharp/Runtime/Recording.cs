using System;
using System.Linq;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>Reads what a recorder wrote, or a capture, and plays it again. See recording.h.</summary>
    public sealed unsafe class Recording : Handle
    {
        // Comparisons lock two recordings, and would otherwise have to agree on which comes first.
        static readonly object comparing = new();

        Handle[] lent = Array.Empty<Handle>();

        /// <summary>It has no frames yet. Its objects are built in this context.</summary>
        public Recording(Context context)
        {
            using var call = Call.Begin();
            IntPtr created;
            vf_recording_create(call.Read(NotNull(context, nameof(context))), &created).Check();
            Adopt(created, context);
        }

        public int FrameCount
        {
            get { using (Read()) return (int)vf_recording_frame_count(handle); }
        }

        /// <summary>Takes a file's next bytes, in pieces of any size, and adds the frames that they complete.</summary>
        public void Append(ReadOnlySpan<byte> bytes)
        {
            using var call = Change();
            fixed (byte* first = bytes) vf_recording_append(handle, first, (nuint)bytes.Length).Check();
        }

        public RecordedFrame GetFrame(int frame)
        {
            using (Read()) return new RecordedFrame(FrameAt(frame));
        }

        public RecordedCall GetCall(int frame, int call)
        {
            using var reading = Read();
            nuint index = InRange(call, FrameAt(frame).call_count, nameof(call));
            vf_recorded_call found = vf_recording_call(handle, (nuint)frame, index);
            int count = found.kind == CallKind.FindRoutes ? (int)found.count : 0;
            var (queries, routes) = (new RouteQuery[count], new Route[count]);
            for (int i = 0; i < count; i++)
            {
                RouteQuery query;
                vf_route route = vf_recording_route(handle, (nuint)frame, index, (nuint)i, &query);
                queries[i] = query;
                routes[i] = new Route(route, Arrays.Copy(route.points, route.count),
                                      Arrays.Copy(route.regions, route.count), Arrays.Copy(route.links, route.count));
            }
            return new RecordedCall(found, queries, routes);
        }

        /// <summary>
        /// Builds the game's objects as they were just before a call, or at the frame's end if that is its
        /// count of calls. They last until the next seek or comparison.
        /// </summary>
        public RecordedWorld Seek(int frame, int call)
        {
            using var changing = Change();
            nuint index = InRange(call, FrameAt(frame).call_count + 1, nameof(call));
            TakeBack();
            vf_recorded_world found;
            vf_recording_seek(handle, (nuint)frame, index, &found).Check();
            var world = new RecordedWorld(this, found);
            lent = world.Objects.Select(each => each.Diagram ?? each.Flood ?? (Handle)each.Map).ToArray();
            return world;
        }

        /// <summary>Finds the first difference in the frames whose numbers both recordings have.</summary>
        public Difference Compare(Recording other)
        {
            if (other == this) throw new ArgumentException("a recording cannot be compared with itself", nameof(other));
            lock (comparing)
            {
                using var call = Change();
                IntPtr second = call.Use(NotNull(other, nameof(other)), Access.Change);
                TakeBack();
                other.TakeBack();
                vf_difference found;
                vf_recording_compare(handle, second, &found).Check();
                return new Difference(found);
            }
        }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            if (disposing) Array.ForEach(lent, each => each.Dispose());
            base.Dispose(disposing);
        }

        private protected override void Destroy()
        {
            Root.Requests.FinishAllOf(this);
            vf_recording_destroy(handle);
        }

        static nuint InRange(int index, nuint count, string name) => index >= 0 && (nuint)index < count
            ? (nuint)index
            : throw new ArgumentOutOfRangeException(name, $"{index} is not from 0 up to {count}");

        vf_recorded_frame FrameAt(int frame) =>
            vf_recording_frame(handle, InRange(frame, vf_recording_frame_count(handle), nameof(frame)));

        void TakeBack()
        {
            if (lent.Any(each => each.HasChildren))
                throw new InvalidOperationException("dispose the searches and floods of the recording's maps first");
            Root.Requests.FinishAllOf(this);
            Array.ForEach(lent, each => each.Dispose());
        }
    }
}
