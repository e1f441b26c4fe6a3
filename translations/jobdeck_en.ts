<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name>jobdeck::Banner</name>
    <message numerus="yes">
        <source>and %n more line(s)</source>
        <translation>
            <numerusform>and %n more line</numerusform>
            <numerusform>and %n more lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>jobdeck::JobsPane</name>
    <message numerus="yes">
        <source>Held %Ln job(s).</source>
        <translation>
            <numerusform>Held %Ln job.</numerusform>
            <numerusform>Held %Ln jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Released %Ln job(s).</source>
        <translation>
            <numerusform>Released %Ln job.</numerusform>
            <numerusform>Released %Ln jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancelled %Ln job(s).</source>
        <translation>
            <numerusform>Cancelled %Ln job.</numerusform>
            <numerusform>Cancelled %Ln jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %Ln more row(s)</source>
        <translation>
            <numerusform>and %Ln more row</numerusform>
            <numerusform>and %Ln more rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancel %Ln job(s) on %1?</source>
        <translation>
            <numerusform>Cancel %Ln job on %1?</numerusform>
            <numerusform>Cancel %Ln jobs on %1?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>&amp;Cancel %Ln Job(s)</source>
        <translation>
            <numerusform>&amp;Cancel %Ln Job</numerusform>
            <numerusform>&amp;Cancel %Ln Jobs</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>jobdeck::MailPane</name>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln message</numerusform>
            <numerusform>%Ln messages</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>jobdeck::NodeMap</name>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>%Ln node</numerusform>
            <numerusform>%Ln nodes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>jobdeck::NodesPane</name>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>%Ln node</numerusform>
            <numerusform>%Ln nodes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>jobdeck::PartitionsPane</name>
    <message numerus="yes">
        <source>%Ln partition(s)</source>
        <translation>
            <numerusform>%Ln partition</numerusform>
            <numerusform>%Ln partitions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>jobdeck::SlurmCluster</name>
    <message numerus="yes">
        <source>%n row(s) of Slurm&apos;s reply could not be read. The first begins: %1</source>
        <translation>
            <numerusform>%n row of Slurm&apos;s reply could not be read. The first begins: %1</numerusform>
            <numerusform>%n rows of Slurm&apos;s reply could not be read. The first begins: %1</numerusform>
        </translation>
    </message>
</context>
</TS>
