// Each soldier walks to within range of its nearest enemy, and round whoever is in the way.
// Add this to any object, and list the soldiers in the inspector.
using System;
using UnityEngine;
using Voroflood;

public class Skirmish : MonoBehaviour
{
    [Serializable]
    public struct Soldier
    {
        public Transform Body;
        public int Team;
    }

    // On the ground, whose y is Unity's z.
    struct Unit
    {
        public Vector2 Position, Velocity, Goal;
        public int Team;
    }

    public Soldier[] Soldiers = { };
    public float Radius = 0.5f, Speed = 3, Range = 2;

    Context context;
    Diagram diagram;
    Unit[] units;
    uint[] enemies;
    float[] distances;

    void OnEnable()
    {
        context = new Context();
        diagram = new Diagram(context);
        enemies = new uint[Soldiers.Length];
        distances = new float[Soldiers.Length];
        units = Array.ConvertAll(Soldiers, soldier => new Unit
        {
            Position = new Vector2(soldier.Body.position.x, soldier.Body.position.z),
            Team = soldier.Team,
        });
    }

    // The library reads and writes the array in place, so this makes no garbage.
    void FixedUpdate()
    {
        diagram.SetUnits(Points.Of(units, (ref Unit unit) => ref unit.Position.x),
                         new Roster { Teams = Column.Of(units, (ref Unit unit) => ref unit.Team) });
        diagram.Nearest(Query.AmongSites(Relation.Enemies), 1, enemies, distances);
        for (int i = 0; i < units.Length; i++)
        {
            bool walks = enemies[i] != Vf.NoRegion && distances[i] > Range;
            units[i].Goal = walks ? units[enemies[i]].Position : units[i].Position;
        }

        var crowd = new Crowd
        {
            Positions = VectorColumn.Of(units, (ref Unit unit) => ref unit.Position.x),
            Velocities = VectorColumn.Of(units, (ref Unit unit) => ref unit.Velocity.x),
            Goals = VectorColumn.Of(units, (ref Unit unit) => ref unit.Goal.x),
            Radius = Radius,
            Speed = Speed,
        };
        crowd.Step(context, Time.fixedTimeAsDouble, Time.fixedDeltaTime);

        for (int i = 0; i < units.Length; i++)
        {
            Transform body = Soldiers[i].Body;
            body.position = new Vector3(units[i].Position.x, body.position.y, units[i].Position.y);
        }
    }

    void OnDisable()
    {
        diagram?.Dispose();
        context?.Dispose();
    }
}
