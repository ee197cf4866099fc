<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Model-translated, and not reviewed by a native speaker. -->
<TS version="2.1" language="de">
<context>
<name>effects3d</name>
<message><source> or </source><translation> oder </translation></message>
<message><source>0.03 m in X band, 0.1 m in S band.</source><translation>0,03 m im X-Band, 0,1 m im S-Band.</translation></message>
<message><source>1 is the file's own, and 0 holds it at its start.</source><translation>1 ist das Tempo der Datei, 0 hält sie am Anfang an.</translation></message>
<message><source>1 m/s</source><translation>1 m/s</translation></message>
<message><source>1 site</source><translation>1 Standort</translation></message>
<message><source>1 where that site looks across a void.</source><translation>1, wo dieser Standort über eine Datenlücke blickt.</translation></message>
<message><source>10 dBZ, or all</source><translation>10 dBZ, oder alles</translation></message>
<message><source>2 asks for double coverage, which outlasts the failure of any one site.</source><translation>2 verlangt doppelte Abdeckung, die den Ausfall jedes einzelnen Standorts übersteht.</translation></message>
<message><source>2 m above the source</source><translation>2 m über der Quelle</translation></message>
<message><source>2 sites</source><translation>2 Standorte</translation></message>
<message><source>3 sites</source><translation>3 Standorte</translation></message>
<message><source>3D pictures</source><translation>3D-Bilder</translation></message>
<message><source>3D view</source><translation>3D-Ansicht</translation></message>
<message><source>3D view {number}</source><translation>3D-Ansicht {number}</translation></message>
<message><source>4 or more sites</source><translation>4 oder mehr Standorte</translation></message>
<message><source>4K, 4 mm</source><translation>4K, 4 mm</translation></message>
<message><source>9.81 falls freely; negative is buoyant.</source><translation>9,81 ist freier Fall; negative Werte geben Auftrieb.</translation></message>
<message><source>900 m or fog top</source><translation>900 m oder auf dem Nebel</translation></message>
<message><source>A .glb or .gltf file that replaces the marker.</source><translation>Eine .glb- oder .gltf-Datei, die die Markierung ersetzt.</translation></message>
<message><source>A .glb or .gltf file, for points. Without one, a box stands in.</source><translation>Eine .glb- oder .gltf-Datei, für Punkte. Ohne sie steht dort ein Quader.</translation></message>
<message><source>A 1/2.8-inch sensor's is about 5.4 mm.</source><translation>Bei einem 1/2,8-Zoll-Sensor etwa 5,4 mm.</translation></message>
<message><source>A DEM or terrain tiles, in any CRS. The layer's elevation properties give the band, scale and offset. Without one, the ground is the project's.</source><translation>Ein DEM oder Geländekacheln, in beliebigem KBS. Die Höheneigenschaften des Layers geben Kanal, Maßstab und Versatz an. Ohne Angabe gilt das Gelände des Projekts.</translation></message>
<message><source>A beacon's area, and a column's height, are in proportion to it.</source><translation>Die Fläche eines Funkfeuers und die Höhe einer Säule sind dazu proportional.</translation></message>
<message><source>A building counts once any part of it is reached, and a road by its length on that ground. Floor levels and bridges are not known. Areas are counted every {cell} m, and times are those of the steps.</source><translation>Ein Gebäude zählt, sobald ein Teil davon erreicht ist, eine Straße mit ihrer Länge auf diesem Boden. Fußbodenhöhen und Brücken sind nicht bekannt. Flächen werden alle {cell} m gezählt, und die Zeiten sind die der Schritte.</translation></message>
<message><source>A camera this far inside a building is taken to hang on its outside.</source><translation>Eine Kamera bis zu dieser Tiefe im Gebäude gilt als außen angebracht.</translation></message>
<message><source>A dict, by the names that the code declares.</source><translation>Ein dict mit den Namen, die der Code deklariert.</translation></message>
<message><source>A dome is all the air that is seen; a fan, the beam alone.</source><translation>Eine Kuppel ist der ganze erfasste Luftraum, ein Fächer nur der Strahl.</translation></message>
<message><source>A face is seen where the line from a lens to it clears the terrain and any obstacles, and lies within that camera's picture and range. Its density is the focal length in pixels divided by its distance along the camera's axis. The named densities are those of IEC 62676-4.</source><translation>Ein Gesicht wird gesehen, wenn die Linie vom Objektiv dorthin frei von Gelände und Hindernissen ist und in Bild und Reichweite der Kamera liegt. Seine Dichte ist die Brennweite in Pixeln, geteilt durch seinen Abstand entlang der Kameraachse. Die benannten Dichten sind die der IEC 62676-4.</translation></message>
<message><source>A field may hold OpenStreetMap's oneway values. Automatic is forward, or both ways where a field is blank.</source><translation>Ein Feld darf die oneway-Werte von OpenStreetMap enthalten. Automatisch heißt vorwärts, bei leerem Feld in beide Richtungen.</translation></message>
<message><source>A field or an expression, in metres. Without one: the height at which the layer is extruded, else its fields height and levels, at 3 m a level.</source><translation>Ein Feld oder Ausdruck, in Metern. Sonst gilt die Höhe, mit der der Layer extrudiert wird, danach seine Felder height und levels mit 3 m je Geschoss.</translation></message>
<message><source>A file could not be written: {error}</source><translation>Eine Datei konnte nicht geschrieben werden: {error}</translation></message>
<message><source>A film runs to here; a picture shows this span.</source><translation>Ein Film läuft bis hier; ein Bild zeigt diesen Zeitraum.</translation></message>
<message><source>A fix that only a higher speed would reach is left out.</source><translation>Eine Position, die nur mit höherer Geschwindigkeit erreichbar wäre, wird ausgelassen.</translation></message>
<message><source>A flood needs terrain.</source><translation>Ein Hochwasser braucht Gelände.</translation></message>
<message><source>A flood or a fire, with its buildings, roads and named assets.</source><translation>Eine Flut oder ein Feuer mit Gebäuden, Straßen und benannten Objekten.</translation></message>
<message><source>A flood's readings, with a cursor at the map time.</source><translation>Die Pegelwerte einer Flut, mit einer Marke bei der Kartenzeit.</translation></message>
<message><source>A frame could not be stored as JPEG.</source><translation>Ein Bild konnte nicht als JPEG gespeichert werden.</translation></message>
<message><source>A generated ripple's length, or the width of the picture.</source><translation>Die Länge einer erzeugten Kräuselwelle oder die Breite des Bildes.</translation></message>
<message><source>A geometry whose Z is 0 throughout lies on the ground.</source><translation>Eine Geometrie, deren Z überall 0 ist, liegt auf dem Boden.</translation></message>
<message><source>A height above drainage takes one stage for all its cells.</source><translation>Eine Höhe über dem Gewässer nimmt einen einzigen Flussstand für alle Zellen.</translation></message>
<message><source>A kept site exists already. A field can say which do.</source><translation>Ein beibehaltener Standort besteht bereits. Ein Feld kann angeben, welche das sind.</translation></message>
<message><source>A layer was removed from the project while it was being drawn.</source><translation>Ein Layer wurde während des Zeichnens aus dem Projekt entfernt.</translation></message>
<message><source>A line every 30° from true north, which is red.</source><translation>Alle 30° eine Linie, ab geografisch Nord (rot).</translation></message>
<message><source>A line for each spell in which the same sensors see a track.</source><translation>Eine Linie je Zeitraum, in dem dieselben Sensoren eine Spur sehen.</translation></message>
<message><source>A list of the beam's elevation angles.</source><translation>Eine Liste der Höhenwinkel des Strahls.</translation></message>
<message><source>A list, measured from the same base as the target height.</source><translation>Eine Liste, vom selben Bezug gemessen wie die Zielhöhe.</translation></message>
<message><source>A live picture is this far behind the last fix, so that it can move smoothly.</source><translation>Ein Live-Bild läuft so weit hinter der letzten Position her, damit es sich gleichmäßig bewegt.</translation></message>
<message><source>A loop runs this many times as fast as life.</source><translation>Eine Schleife läuft so viel schneller als in Wirklichkeit.</translation></message>
<message><source>A made-up storm</source><translation>Ein erfundenes Gewitter</translation></message>
<message><source>A maximum or a top takes a cell's greatest gate. The others take the mean.</source><translation>Ein Maximum oder eine Obergrenze nimmt das größte Messelement einer Zelle. Die anderen nehmen das Mittel.</translation></message>
<message><source>A mesh from a hydraulic model, or a raster of depths with a band for each time. It replaces every level.</source><translation>Ein Netz aus einem hydraulischen Modell oder ein Tiefenraster mit einem Kanal je Zeitpunkt. Es ersetzt jeden Wasserstand.</translation></message>
<message><source>A mesh or a quantized mesh in place of the elevation, or 3D Tiles or a point cloud on top of it.</source><translation>Ein Netz oder Quantized Mesh anstelle des Höhenmodells, oder 3D Tiles oder eine Punktwolke darauf.</translation></message>
<message><source>A model effect whose meshes block the view.</source><translation>Ein Modelleffekt, dessen Netze die Sicht versperren.</translation></message>
<message><source>A particle's width.</source><translation>Die Breite eines Partikels.</translation></message>
<message><source>A picture or a video file, projected onto what the camera sees.</source><translation>Ein Bild oder eine Videodatei, projiziert auf das, was die Kamera sieht.</translation></message>
<message><source>A picture that tiles, with green up. Without one, ripples are generated.</source><translation>Ein kachelbares Bild, Grün nach oben. Ohne Bild werden Kräuselwellen erzeugt.</translation></message>
<message><source>A plain disc covers the whole range, and says nothing of what the radar sees.</source><translation>Eine einfache Scheibe deckt die ganze Reichweite ab und sagt nichts darüber, was das Radar sieht.</translation></message>
<message><source>A plain disc ignores terrain, so it can be coloured only by site or by overlap.</source><translation>Eine einfache Scheibe ignoriert das Gelände und lässt sich daher nur nach Standort oder Überlappung färben.</translation></message>
<message><source>A plot of each path, with the ray and its Fresnel zone.</source><translation>Ein Diagramm je Strecke, mit dem Strahl und seiner Fresnelzone.</translation></message>
<message><source>A point's time, or that at which a line starts.</source><translation>Die Zeit eines Punkts oder der Beginn einer Linie.</translation></message>
<message><source>A proposed site has a range of {range} m and a mast of {mast} m.</source><translation>Ein vorgeschlagener Standort hat {range} m Reichweite und einen Mast von {mast} m.</translation></message>
<message><source>A radar or camera effect.</source><translation>Ein Radar- oder Kameraeffekt.</translation></message>
<message><source>A radar stands outside the CRS.</source><translation>Ein Radar steht außerhalb des KBS.</translation></message>
<message><source>A radio signal needs one target height, above the ground.</source><translation>Ein Funksignal braucht eine einzige Zielhöhe über Grund.</translation></message>
<message><source>A radio signal needs terrain.</source><translation>Ein Funksignal braucht ein Gelände.</translation></message>
<message><source>A raster of water heights, such as a model's. It replaces the level.</source><translation>Ein Raster mit Wasserhöhen, etwa aus einem Modell. Es ersetzt den Wasserstand.</translation></message>
<message><source>A raster of your own. A cell is wet where it is less than the stage.</source><translation>Ein eigenes Raster. Eine Zelle ist nass, wo es kleiner als der Flussstand ist.</translation></message>
<message><source>A report holds at most {most} sites, and there are {count}. Filter the layer.</source><translation>Ein Bericht fasst höchstens {most} Standorte, hier sind es {count}. Filtern Sie den Layer.</translation></message>
<message><source>A ring every {ring} m from the middle of the view.</source><translation>Alle {ring} m ein Ring, ab der Mitte der Ansicht.</translation></message>
<message><source>A row for each site and bearing.</source><translation>Eine Zeile je Standort und Richtung.</translation></message>
<message><source>A row for each time.</source><translation>Eine Zeile je Zeitpunkt.</translation></message>
<message><source>A row for each track.</source><translation>Eine Zeile je Spur.</translation></message>
<message><source>A satellite's, for the whole feature. It gives the intensity.</source><translation>Vom Satelliten gemessen, für das ganze Objekt. Daraus folgt die Intensität.</translation></message>
<message><source>A second QGIS is drawing each effect. Your project stays as it is.</source><translation>Ein zweites QGIS zeichnet jeden Effekt. Ihr Projekt bleibt unverändert.</translation></message>
<message><source>A sky with a sun and haze, in 3D views.</source><translation>Ein Himmel mit Sonne und Dunst in 3D-Ansichten.</translation></message>
<message><source>A spot counts as covered where a face this high above it is seen.</source><translation>Eine Stelle gilt als abgedeckt, wenn ein Gesicht in dieser Höhe darüber gesehen wird.</translation></message>
<message><source>A stage needs river lines. For points and polygons, give a level.</source><translation>Ein Flussstand braucht Flusslinien. Geben Sie für Punkte und Polygone einen Wasserstand an.</translation></message>
<message><source>A sweep has more than {limit} gates.</source><translation>Ein Umlauf hat mehr als {limit} Messelemente.</translation></message>
<message><source>A sweep turns full circle, or swings within a sector.</source><translation>Der Strahl dreht sich im Kreis oder schwenkt in einem Sektor.</translation></message>
<message><source>A table of levels over time, which follows the temporal controller.</source><translation>Eine Tabelle mit Wasserständen über die Zeit, die der Zeitsteuerung folgt.</translation></message>
<message><source>A target is seen where the line from an antenna to it clears the terrain and any obstacles, and lies within that radar's range, sector and elevations. Lines follow geodesics over every cell of the elevation. Refraction is modelled by an earth that is larger by each site's earth factor; 1.33 is the standard atmosphere.</source><translation>Ein Ziel wird gesehen, wenn die Linie von einer Antenne dorthin frei von Gelände und Hindernissen ist und in Reichweite, Sektor und Elevationsbereich des Radars liegt. Die Linien folgen Geodäten über jede Zelle des Höhenmodells. Die Brechung wird durch eine um den Erdfaktor des Standorts größere Erde nachgebildet; 1,33 ist die Standardatmosphäre.</translation></message>
<message><source>A text file in place of a table, such as a USGS .rdb file.</source><translation>Eine Textdatei anstelle einer Tabelle, etwa eine .rdb-Datei des USGS.</translation></message>
<message><source>A timed point or line, after its time.</source><translation>Für einen Punkt oder eine Linie mit Zeit, ab dieser Zeit.</translation></message>
<message><source>A track with no heights runs on the ground, at the target height.</source><translation>Eine Spur ohne Höhen verläuft in Zielhöhe über dem Boden.</translation></message>
<message><source>A true bearing that makes a polygon a river.</source><translation>Eine Richtung ab geografisch Nord, die ein Polygon zum Fluss macht.</translation></message>
<message><source>A vertical section stands on each line.</source><translation>Auf jeder Linie steht ein Vertikalschnitt.</translation></message>
<message><source>A void was bridged.</source><translation>Eine Lücke wurde überbrückt.</translation></message>
<message><source>A volume, a sweep, or a folder of them.</source><translation>Ein Volumen, ein Umlauf oder ein Ordner davon.</translation></message>
<message><source>Above 1, highlights are smaller than on real water. Below 1, they are wider.</source><translation>Über 1 sind Glanzlichter kleiner als auf echtem Wasser, unter 1 breiter.</translation></message>
<message><source>Above 1, there is no lightning.</source><translation>Über 1 gibt es keine Blitze.</translation></message>
<message><source>Above a polygon's lowest ground or the ground at a station. If it is not set, it lies on the fog top. With neither set, both are 900 m above the highest ground.</source><translation>Über dem tiefsten Boden eines Polygons oder dem Boden an einer Station. Ist sie nicht gesetzt, liegt sie auf der Nebelobergrenze. Ist keine von beiden gesetzt, liegen beide 900 m über dem höchsten Boden.</translation></message>
<message><source>Above sea level</source><translation>Über dem Meer</translation></message>
<message><source>Above sea level.</source><translation>Über dem Meeresspiegel.</translation></message>
<message><source>Above the ground</source><translation>Über dem Boden</translation></message>
<message><source>Above the ground or the geometry's Z, such as a roof's.</source><translation>Über dem Boden oder dem Z der Geometrie, etwa für ein Dach.</translation></message>
<message><source>Above the ground, for a line with no Z.</source><translation>Über dem Boden, für eine Linie ohne Z.</translation></message>
<message><source>Above the ground, or above the geometry's Z.</source><translation>Über dem Boden oder über dem Z der Geometrie.</translation></message>
<message><source>Above the ground, or above the point's Z.</source><translation>Über dem Boden oder über dem Z des Punktes.</translation></message>
<message><source>Above this angle lies the cone of silence.</source><translation>Über diesem Winkel liegt der Schweigekegel.</translation></message>
<message><source>Access summary</source><translation>Übersicht der Erfassung</translation></message>
<message><source>Accumulated rain</source><translation>Regensumme</translation></message>
<message><source>Accumulated rain needs a folder with volumes at most {minutes} minutes apart.</source><translation>Die Regensumme braucht einen Ordner mit Volumen in höchstens {minutes} Minuten Abstand.</translation></message>
<message><source>Add Beam Blockage</source><translation>Strahlabschattung hinzufügen</translation></message>
<message><source>Add Rain</source><translation>Regen hinzufügen</translation></message>
<message><source>Add This View</source><translation>Diese Ansicht hinzufügen</translation></message>
<message><source>Add effect</source><translation>Effekt hinzufügen</translation></message>
<message><source>Add {effect} Effect</source><translation>Effekt {effect} hinzufügen</translation></message>
<message><source>Add {effect} to the Whole Scene</source><translation>{effect} zur ganzen Szene hinzufügen</translation></message>
<message><source>Added to the level, wherever that comes from.</source><translation>Wird zum Wasserstand addiert, woher er auch stammt.</translation></message>
<message><source>Adds a weather effect that rains as the radar measured.</source><translation>Fügt einen Wettereffekt hinzu, der so regnet, wie das Radar gemessen hat.</translation></message>
<message><source>After the time 0.</source><translation>Nach dem Zeitpunkt 0.</translation></message>
<message><source>Air surveillance, 60 km</source><translation>Luftraumüberwachung, 60 km</translation></message>
<message><source>Aircraft</source><translation>Flugzeug</translation></message>
<message><source>Alarm</source><translation>Alarm</translation></message>
<message><source>All at once</source><translation>Alle zugleich</translation></message>
<message><source>All but the geometry sit in the middle of a line or polygon. A sphere sends particles every way, and the others within the cone.</source><translation>Alle Formen außer der Geometrie sitzen in der Mitte einer Linie oder eines Polygons. Eine Kugel sendet Partikel in alle Richtungen, die übrigen innerhalb des Kegels.</translation></message>
<message><source>All falls as snow above this height in the terrain's datum, and melts in the 300 m below.</source><translation>Über dieser Höhe im Bezugssystem des Geländes fällt alles als Schnee; in den 300 m darunter schmilzt er.</translation></message>
<message><source>All files</source><translation>Alle Dateien</translation></message>
<message><source>All ground that lies below the water and is connected to its source counts as flooded. This maps terrain, and is no hydraulic model.</source><translation>Aller Boden, der unter dem Wasser liegt und mit seiner Quelle verbunden ist, gilt als überflutet. Das bildet das Gelände ab und ist kein hydraulisches Modell.</translation></message>
<message><source>All round</source><translation>Rundum</translation></message>
<message><source>All sources follow gauge {name}, although their levels differ. If they are different gauges, take Gauge from a field.</source><translation>Alle Quellen folgen dem Pegel {name}, obwohl ihre Wasserstände verschieden sind. Sind es verschiedene Pegel, nehmen Sie den Pegel aus einem Feld.</translation></message>
<message><source>Allowed area</source><translation>Erlaubtes Gebiet</translation></message>
<message><source>Along a line</source><translation>Entlang einer Linie</translation></message>
<message><source>Along a line that has no times.</source><translation>Entlang einer Linie ohne Zeiten.</translation></message>
<message><source>Along a line. Without one, its M values are its times.</source><translation>Entlang einer Linie. Ohne Angabe sind ihre M-Werte ihre Zeiten.</translation></message>
<message><source>Along the antenna's axis.</source><translation>Entlang der Antennenachse.</translation></message>
<message><source>Along the axis.</source><translation>Entlang der Achse.</translation></message>
<message><source>Along the geometry</source><translation>Entlang der Geometrie</translation></message>
<message><source>Along the heading.</source><translation>Entlang der Ausrichtung.</translation></message>
<message><source>Altitude</source><translation>Flughöhe</translation></message>
<message><source>Altitude of the slice (m)</source><translation>Höhe des Schnitts (m)</translation></message>
<message><source>Always turns</source><translation>Dreht immer</translation></message>
<message><source>Amber</source><translation>Bernstein</translation></message>
<message><source>Amplitude</source><translation>Amplitude</translation></message>
<message><source>An AVI file holds 2 GB, so the film is in {count} files, up to “{path}”.</source><translation>Eine AVI-Datei fasst 2 GB, daher liegt der Film in {count} Dateien, bis „{path}“.</translation></message>
<message><source>An MP4 with an odd width or height does not play in some programs. For those, make both even.</source><translation>Ein MP4 mit ungerader Breite oder Höhe lässt sich in manchen Programmen nicht abspielen. Wählen Sie für diese gerade Werte.</translation></message>
<message><source>An amount in each cell, such as people, or a density if its unit is one. The band that the layer shows is read, and its sum is kept when it is resampled.</source><translation>Eine Menge je Zelle, etwa Einwohner, oder eine Dichte, wenn die Einheit eine ist. Gelesen wird der angezeigte Kanal, und seine Summe bleibt beim Umrechnen erhalten.</translation></message>
<message><source>An animation's name or number. Blank is the first, and * plays all at once.</source><translation>Name oder Nummer einer Animation. Leer ist die erste, * spielt alle zugleich.</translation></message>
<message><source>An antenna is not between {low} and {high} m above the ground, which is the model's range. Its loss is less sure.</source><translation>Eine Antenne steht nicht zwischen {low} und {high} m über dem Boden, dem Bereich des Modells. Ihre Dämpfung ist unsicherer.</translation></message>
<message><source>An arc joins a line's two ends. Automatic draws arcs for a table.</source><translation>Ein Bogen verbindet die beiden Enden einer Linie. Automatisch zeichnet Bögen für eine Tabelle.</translation></message>
<message><source>An automatic one shrinks where tracks crowd together.</source><translation>Eine automatische schrumpft, wo sich Spuren drängen.</translation></message>
<message><source>An automatic speed shows at every distance. A negative one runs backward.</source><translation>Eine automatische Geschwindigkeit ist aus jeder Entfernung sichtbar. Eine negative läuft rückwärts.</translation></message>
<message><source>An automatic width shrinks where lines crowd together.</source><translation>Eine automatische Breite schrumpft, wo sich Linien drängen.</translation></message>
<message><source>An effect alone takes its default settings.</source><translation>Ein Effekt ohne Vorlage erhält seine Standardwerte.</translation></message>
<message><source>Animation</source><translation>Animation</translation></message>
<message><source>Antenna altitude</source><translation>Antennenhöhe ü. M.</translation></message>
<message><source>Antenna gain</source><translation>Antennengewinn</translation></message>
<message><source>Anticlockwise</source><translation>Gegen den Uhrzeigersinn</translation></message>
<message><source>Arc</source><translation>Bogen</translation></message>
<message><source>Arc height</source><translation>Bogenhöhe</translation></message>
<message><source>Arcs</source><translation>Bögen</translation></message>
<message><source>Area</source><translation>Fläche</translation></message>
<message><source>Area reached</source><translation>Erreichte Fläche</translation></message>
<message><source>Area reached (km²)</source><translation>Erreichte Fläche (km²)</translation></message>
<message><source>Area to cover</source><translation>Abzudeckendes Gebiet</translation></message>
<message><source>Areas are counted every</source><translation>Flächen werden gezählt alle</translation></message>
<message><source>Arrival classes</source><translation>Ankunftsklassen</translation></message>
<message><source>Arrival time</source><translation>Ankunftszeit</translation></message>
<message><source>Arrival time needs a series, gauges or a model's results over time.</source><translation>Die Ankunftszeit braucht eine Zeitreihe, Pegel oder Modellergebnisse über die Zeit.</translation></message>
<message><source>Arrives after {range}</source><translation>Ankunft nach {range}</translation></message>
<message><source>Arrow</source><translation>Pfeil</translation></message>
<message><source>Arrows</source><translation>Pfeile</translation></message>
<message><source>As a share of the arc's length.</source><translation>Als Anteil der Bogenlänge.</translation></message>
<message><source>As in the file</source><translation>Wie in der Datei</translation></message>
<message><source>As is usual</source><translation>Wie üblich</translation></message>
<message><source>At 100, a particle shines and hides nothing. At 0, daylight lights it.</source><translation>Bei 100 leuchtet ein Partikel und verdeckt nichts. Bei 0 beleuchtet es das Tageslicht.</translation></message>
<message><source>At most this many are proposed, evenly spread over the allowed area.</source><translation>Höchstens so viele werden vorgeschlagen, gleichmäßig über das erlaubte Gebiet verteilt.</translation></message>
<message><source>At most {limit} cameras can have a picture.</source><translation>Höchstens {limit} Kameras können ein Bild haben.</translation></message>
<message><source>At street level. A see-through one keeps some of the building's own.</source><translation>Auf Straßenhöhe. Eine durchscheinende lässt etwas von der Gebäudefarbe übrig.</translation></message>
<message><source>At the antenna. 43 dBm is 20 W.</source><translation>An der Antenne. 43 dBm sind 20 W.</translation></message>
<message><source>At the height below, and above it.</source><translation>In der unten angegebenen Höhe und darüber.</translation></message>
<message><source>At the start.</source><translation>Zu Beginn.</translation></message>
<message><source>Automatic</source><translation>Automatisch</translation></message>
<message><source>Automatic counts from the gauges' zeros, unless those lie below the terrain's river.</source><translation>Automatisch zählt ab den Pegelnullpunkten, außer diese liegen unter dem Fluss des Geländes.</translation></message>
<message><source>Automatic takes it from the field's name, or from a transponder's steps.</source><translation>Automatisch entnimmt sie dem Feldnamen oder den Stufen eines Transponders.</translation></message>
<message><source>Automatic takes the unit that the field's name states, or else metres.</source><translation>Automatisch nimmt die Einheit aus dem Feldnamen, sonst Meter.</translation></message>
<message><source>Automatic takes the unit that the file states, or else that of its CRS.</source><translation>Automatisch nimmt die Einheit, die die Datei nennt, sonst die ihres KBS.</translation></message>
<message><source>Automatic takes the unit that the table states, or else metres.</source><translation>Automatisch nimmt die Einheit, die die Tabelle nennt, sonst Meter.</translation></message>
<message><source>Azimuth</source><translation>Azimut</translation></message>
<message><source>Backward</source><translation>Rückwärts</translation></message>
<message><source>Band colours</source><translation>Stufenfarben</translation></message>
<message><source>Bands</source><translation>Stufen</translation></message>
<message><source>Bands rise and stripes run this fast. A negative speed turns them round.</source><translation>So schnell steigen Bänder und laufen Streifen. Ein negativer Wert kehrt sie um.</translation></message>
<message><source>Barriers</source><translation>Barrieren</translation></message>
<message><source>Base map</source><translation>Hintergrundkarte</translation></message>
<message><source>Beacon</source><translation>Funkfeuer</translation></message>
<message><source>Beam and volume</source><translation>Strahl und Volumen</translation></message>
<message><source>Beam blockage</source><translation>Strahlabschattung</translation></message>
<message><source>Beam width</source><translation>Strahlbreite</translation></message>
<message><source>Bearing</source><translation>Richtung</translation></message>
<message><source>Bearing step</source><translation>Richtungsschritt</translation></message>
<message><source>Bearings are true. A grey rim marks lines that meet a void or leave the elevation.</source><translation>Richtungen zählen ab geografisch Nord. Ein grauer Rand markiert Linien, die auf eine Datenlücke treffen oder das Höhenmodell verlassen.</translation></message>
<message><source>Behind a void</source><translation>Hinter einer Datenlücke</translation></message>
<message><source>Best pixel density</source><translation>Beste Pixeldichte</translation></message>
<message><source>Best server</source><translation>Bester Sender</translation></message>
<message><source>Best site</source><translation>Bester Standort</translation></message>
<message><source>Best sites</source><translation>Beste Standorte</translation></message>
<message><source>Between loops.</source><translation>Zwischen den Wiederholungen.</translation></message>
<message><source>Between the bearings with half the power. At 360, all bearings are alike.</source><translation>Zwischen den Richtungen mit halber Leistung. Bei 360 sind alle Richtungen gleich.</translation></message>
<message><source>Between the elevations with half the power. At 180, all elevations are alike.</source><translation>Zwischen den Elevationen mit halber Leistung. Bei 180 sind alle Elevationen gleich.</translation></message>
<message><source>Blind areas</source><translation>Tote Bereiche</translation></message>
<message><source>Blizzard</source><translation>Schneesturm</translation></message>
<message><source>Blockage by bearing</source><translation>Abschattung nach Richtung</translation></message>
<message><source>Blocked</source><translation>Verdeckt</translation></message>
<message><source>Blocked by a building at {distance}, which stands {height} m above the ray.</source><translation>Von einem Gebäude bei {distance} verdeckt, das {height} m über den Strahl ragt.</translation></message>
<message><source>Blocked by the ground at {distance}, which stands {height} m above the ray.</source><translation>Vom Boden bei {distance} verdeckt, der {height} m über den Strahl ragt.</translation></message>
<message><source>Blueprint</source><translation>Blaupause</translation></message>
<message><source>Both ways</source><translation>Beide Richtungen</translation></message>
<message><source>Both {first} and {second} are named after gauge {name}. Keep one of them.</source><translation>Sowohl {first} als auch {second} sind nach Pegel {name} benannt. Behalten Sie nur eine Datei.</translation></message>
<message><source>Boundary</source><translation>Grenze</translation></message>
<message><source>Box</source><translation>Quader</translation></message>
<message><source>Box height</source><translation>Quaderhöhe</translation></message>
<message><source>Box length</source><translation>Quaderlänge</translation></message>
<message><source>Building glow</source><translation>Gebäudeleuchten</translation></message>
<message><source>Buildings</source><translation>Gebäude</translation></message>
<message><source>Buildings are left out of it.</source><translation>Gebäude sind davon ausgenommen.</translation></message>
<message><source>Buildings or roads</source><translation>Gebäude oder Straßen</translation></message>
<message><source>Buildings reached</source><translation>Erreichte Gebäude</translation></message>
<message><source>Burning building</source><translation>Brennendes Gebäude</translation></message>
<message><source>Burns for</source><translation>Brenndauer</translation></message>
<message><source>Burnt ground</source><translation>Verbrannter Boden</translation></message>
<message><source>Burst</source><translation>Stoß</translation></message>
<message><source>Burst every</source><translation>Stoß alle</translation></message>
<message><source>By name and level</source><translation>Nach Name und Niveau</translation></message>
<message><source>By name, or else the next</source><translation>Nach Name, sonst der nächste</translation></message>
<message><source>CAMERA: no effect follows a track. Press Follow in a track's panel.</source><translation>CAMERA: Kein Effekt folgt einer Spur. Drücken Sie „Folgen“ im Bedienfeld einer Spur.</translation></message>
<message><source>CELL: the result would have over {limit} million cells. Choose {cell} m or more.</source><translation>CELL: Das Ergebnis hätte über {limit} Millionen Zellen. Wählen Sie {cell} m oder mehr.</translation></message>
<message><source>CELL: the result would have {times} times as many cells as the limit. Choose cells of {cell} m or more, or fewer cameras and zones.</source><translation>CELL: Das Ergebnis hätte {times}-mal so viele Zellen wie erlaubt. Wählen Sie Zellen von mindestens {cell} m oder weniger Kameras und Zonen.</translation></message>
<message><source>CRS of the result</source><translation>KBS des Ergebnisses</translation></message>
<message><source>CRS: choose a projected CRS, as the cells are squares in metres.</source><translation>CRS: Wählen Sie ein projiziertes KBS, da die Zellen Quadrate in Metern sind.</translation></message>
<message><source>Camera</source><translation>Kamera</translation></message>
<message><source>Camera coverage</source><translation>Kameraabdeckung</translation></message>
<message><source>Camera name</source><translation>Kameraname</translation></message>
<message><source>Camera schedule</source><translation>Kameraliste</translation></message>
<message><source>Cameras</source><translation>Kameras</translation></message>
<message><source>Campfire</source><translation>Lagerfeuer</translation></message>
<message><source>Candidates</source><translation>Kandidaten</translation></message>
<message><source>Caption</source><translation>Bildunterschrift</translation></message>
<message><source>Caution</source><translation>Vorsicht</translation></message>
<message><source>Cell size</source><translation>Zellengröße</translation></message>
<message><source>Cell size (m)</source><translation>Zellengröße (m)</translation></message>
<message><source>Cell size of tiles</source><translation>Zellengröße der Kacheln</translation></message>
<message><source>Centrelines</source><translation>Mittellinien</translation></message>
<message><source>Characterise</source><translation>Charakterisieren</translation></message>
<message><source>Check This Installation</source><translation>Diese Installation prüfen</translation></message>
<message><source>Check This Installation…</source><translation>Diese Installation prüfen…</translation></message>
<message><source>Chimney</source><translation>Schornstein</translation></message>
<message><source>Choose a DEM or terrain tiles under Project › Properties › Terrain.</source><translation>Wählen Sie ein DEM oder Geländekacheln unter Projekt › Eigenschaften › Gelände.</translation></message>
<message><source>Choose a whole folder, as a series</source><translation>Ganzen Ordner als Zeitreihe wählen</translation></message>
<message><source>Choose another band, or state its unit.</source><translation>Wählen Sie einen anderen Kanal oder geben Sie seine Einheit an.</translation></message>
<message><source>Choose from: {names}.</source><translation>Zur Wahl stehen: {names}.</translation></message>
<message><source>Choose the {parameter}.</source><translation>Wählen Sie die {parameter}.</translation></message>
<message><source>Chooses the candidates that together see the most of an area at the target height. It takes the best addition in turn, then swaps single sites while that covers more; the result is usually, but not always, the best of all combinations.
It can keep existing sites, propose the summits of an allowed area as candidates, count only what two sites see, and stop at a share of the area.
Each chosen site gets its rank, what it sees alone, what it adds to those ranked above it, and what is lost if it alone fails: in km², or in the weight raster's unit.</source><translation>Wählt die Kandidaten, die zusammen in Zielhöhe das meiste von einem Gebiet sehen. Es nimmt jeweils die beste Ergänzung und tauscht dann einzelne Standorte, solange das mehr abdeckt; das Ergebnis ist meist, aber nicht immer, die beste aller Kombinationen.
Es kann bestehende Standorte beibehalten, die Gipfel eines erlaubten Gebiets als Kandidaten vorschlagen, nur zählen, was zwei Standorte sehen, und bei einem Flächenanteil aufhören.
Jeder gewählte Standort erhält seinen Rang, was er allein sieht, was er zu den höher gereihten beiträgt und was bei seinem Ausfall verloren geht: in km² oder in der Einheit des Gewichtsrasters.</translation></message>
<message><source>City</source><translation>Stadt</translation></message>
<message><source>City scan</source><translation>Stadtscan</translation></message>
<message><source>Clarity</source><translation>Klarheit</translation></message>
<message><source>Clear</source><translation>Frei</translation></message>
<message><source>Clear flood</source><translation>Klares Hochwasser</translation></message>
<message><source>Clear lake</source><translation>Klarer See</translation></message>
<message><source>Clip</source><translation>Clip</translation></message>
<message><source>Clip speed</source><translation>Cliptempo</translation></message>
<message><source>Clip start</source><translation>Clipbeginn</translation></message>
<message><source>Clock</source><translation>Uhr</translation></message>
<message><source>Clockwise</source><translation>Im Uhrzeigersinn</translation></message>
<message><source>Clockwise about the axis.</source><translation>Im Uhrzeigersinn um die Achse.</translation></message>
<message><source>Clockwise about the target.</source><translation>Im Uhrzeigersinn um das Ziel.</translation></message>
<message><source>Clockwise from true north, or SE. 50;110 is two cameras, and 50-110 a sector to sweep. Where a field is blank, only a dome is drawn.</source><translation>Im Uhrzeigersinn ab geografisch Nord, oder SE. 50;110 sind zwei Kameras, 50-110 ist ein Schwenksektor. Ist das Feld leer, wird nur eine Dome-Kamera gezeichnet.</translation></message>
<message><source>Clockwise from true north.</source><translation>Im Uhrzeigersinn ab geografisch Nord.</translation></message>
<message><source>Clockwise, as seen from behind.</source><translation>Im Uhrzeigersinn, von hinten gesehen.</translation></message>
<message><source>Clockwise, for a model whose front is not glTF's +Z.</source><translation>Im Uhrzeigersinn, für ein Modell, dessen Vorderseite nicht +Z von glTF ist.</translation></message>
<message><source>Cloud base</source><translation>Wolkenbasis</translation></message>
<message><source>Cloud cover</source><translation>Bedeckung</translation></message>
<message><source>Cloud cover {cloud_cover_pct}</source><translation>Bedeckung {cloud_cover_pct}</translation></message>
<message><source>Cloud thickness</source><translation>Wolkendicke</translation></message>
<message><source>Code</source><translation>Code</translation></message>
<message><source>Codes such as -RA or +TSRA. They replace the rates of rain, snow and lightning.</source><translation>Codes wie -RA oder +TSRA. Sie ersetzen die Raten für Regen, Schnee und Blitze.</translation></message>
<message><source>Colour</source><translation>Farbe</translation></message>
<message><source>Colour by</source><translation>Färben nach</translation></message>
<message><source>Colours</source><translation>Farben</translation></message>
<message><source>Colours a grey DEM, and leaves out the plain symbols of effects' sources, in 3D only.</source><translation>Färbt ein graues DEM und lässt die einfachen Symbole der Effektquellen weg, nur in 3D.</translation></message>
<message><source>Column maximum</source><translation>Säulenmaximum</translation></message>
<message><source>Comets</source><translation>Kometen</translation></message>
<message><source>Cone</source><translation>Kegel</translation></message>
<message><source>Constant-altitude slice</source><translation>Schnitt in fester Höhe</translation></message>
<message><source>Contents</source><translation>Inhalt</translation></message>
<message><source>Copy Picture</source><translation>Bild kopieren</translation></message>
<message><source>Copy Report</source><translation>Bericht kopieren</translation></message>
<message><source>Correlation coefficient</source><translation>Korrelationskoeffizient</translation></message>
<message><source>Coverage</source><translation>Abdeckung</translation></message>
<message><source>Coverage close up</source><translation>Abdeckung aus der Nähe</translation></message>
<message><source>Coverage report</source><translation>Abdeckungsbericht</translation></message>
<message><source>Covered</source><translation>Abgedeckt</translation></message>
<message><source>Covered by it alone</source><translation>Nur von ihm abgedeckt</translation></message>
<message><source>Covered by others too</source><translation>Auch von anderen abgedeckt</translation></message>
<message><source>Covered twice</source><translation>Doppelt abgedeckt</translation></message>
<message><source>Covers</source><translation>Bedeckt</translation></message>
<message><source>Credit</source><translation>Quellenangabe</translation></message>
<message><source>Cross-section</source><translation>Rückstrahlfläche</translation></message>
<message><source>Crown fire</source><translation>Kronenfeuer</translation></message>
<message><source>Cumulative blockage</source><translation>Kumulierte Abschattung</translation></message>
<message><source>Current</source><translation>Strömung</translation></message>
<message><source>Curtain</source><translation>Vorhang</translation></message>
<message><source>Curves</source><translation>Kurven</translation></message>
<message><source>Custom</source><translation>Eigene</translation></message>
<message><source>Customary</source><translation>Üblich</translation></message>
<message><source>Cut away the front</source><translation>Vorderseite wegschneiden</translation></message>
<message><source>DEM and GROUND are both terrains. Give only one of them.</source><translation>DEM und GROUND sind beide Gelände. Geben Sie nur eines an.</translation></message>
<message><source>DEM: no elevation is given, and the project has no terrain here.</source><translation>DEM: Es ist kein Höhenmodell angegeben, und das Projekt hat hier kein Gelände.</translation></message>
<message><source>DURATION: a film may have {most} frames.</source><translation>DURATION: Ein Film darf {most} Bilder haben.</translation></message>
<message><source>Danger for all</source><translation>Gefahr für alle</translation></message>
<message><source>Danger for most</source><translation>Gefahr für die meisten</translation></message>
<message><source>Danger for some</source><translation>Gefahr für manche</translation></message>
<message><source>Dashes</source><translation>Striche</translation></message>
<message><source>Data credits</source><translation>Datenquellen</translation></message>
<message><source>Date and time, UTC</source><translation>Datum und Uhrzeit, UTC</translation></message>
<message><source>Dead zone</source><translation>Toter Winkel</translation></message>
<message><source>Debug view</source><translation>Prüfansicht</translation></message>
<message><source>Deep colour</source><translation>Farbe (tief)</translation></message>
<message><source>Deep water</source><translation>Tiefes Wasser</translation></message>
<message><source>Default</source><translation>Standard</translation></message>
<message><source>Density</source><translation>Dichte</translation></message>
<message><source>Depends on one</source><translation>Hängt von einem ab</translation></message>
<message><source>Depth</source><translation>Tiefe</translation></message>
<message><source>Depth classes</source><translation>Tiefenklassen</translation></message>
<message><source>Depth map</source><translation>Tiefenkarte</translation></message>
<message><source>Depth unit</source><translation>Tiefeneinheit</translation></message>
<message><source>Depth {depth} m</source><translation>Tiefe {depth} m</translation></message>
<message><source>Depth {range}</source><translation>Tiefe {range}</translation></message>
<message><source>Destination field</source><translation>Zielfeld</translation></message>
<message><source>Detect</source><translation>Detektieren</translation></message>
<message><source>Device</source><translation>Gerät</translation></message>
<message><source>Did you mean {name}?</source><translation>Meinten Sie {name}?</translation></message>
<message><source>Differential phase</source><translation>Differentielle Phase</translation></message>
<message><source>Differential reflectivity</source><translation>Differentielle Reflektivität</translation></message>
<message><source>Digital twin</source><translation>Digitaler Zwilling</translation></message>
<message><source>Direction</source><translation>Richtung</translation></message>
<message><source>Discern</source><translation>Unterscheiden</translation></message>
<message><source>Distance to the blocker (km)</source><translation>Entfernung zum Hindernis (km)</translation></message>
<message><source>Dome</source><translation>Kuppel</translation></message>
<message><source>Dome camera</source><translation>Dome-Kamera</translation></message>
<message><source>Domes and panning cameras sweep.</source><translation>Dome- und Schwenkkameras schwenken.</translation></message>
<message><source>Dot</source><translation>Punkt</translation></message>
<message><source>Down from the horizon.</source><translation>Vom Horizont nach unten.</translation></message>
<message><source>Downpour</source><translation>Wolkenbruch</translation></message>
<message><source>Downtilt</source><translation>Absenkung</translation></message>
<message><source>Drag</source><translation>Luftwiderstand</translation></message>
<message><source>Drag a camera, or the spot that it is aimed at, as an edit to its layer.</source><translation>Ziehen Sie eine Kamera oder ihren Zielpunkt. Das ist eine Bearbeitung ihres Layers.</translation></message>
<message><source>Drag a line across the echoes on the 2D map.</source><translation>Ziehen Sie auf der 2D-Karte eine Linie über die Echos.</translation></message>
<message><source>Drag a sensor</source><translation>Sensor ziehen</translation></message>
<message><source>Drag a site, its range or a side of its sector, as an edit to its layer.</source><translation>Ziehen Sie einen Standort, seine Reichweite oder eine Seite seines Sektors. Das ist eine Bearbeitung seines Layers.</translation></message>
<message><source>Drag on the Map</source><translation>Auf der Karte ziehen</translation></message>
<message><source>Draw Section</source><translation>Schnitt zeichnen</translation></message>
<message><source>Draw a line across the echoes.</source><translation>Zeichnen Sie eine Linie über die Echos.</translation></message>
<message><source>Drawing the 3D scene</source><translation>Die 3D-Szene wird gezeichnet</translation></message>
<message><source>Drawn as far as the highest band.</source><translation>Wird bis zur höchsten Stufe gezeichnet.</translation></message>
<message><source>Draws the polygons themselves as buildings, at the heights in their fields.</source><translation>Zeichnet die Polygone selbst als Gebäude, mit den Höhen aus ihren Feldern.</translation></message>
<message><source>Draws the project's terrain, visible layers and effects, once all have loaded. It needs a display, or xvfb-run.</source><translation>Zeichnet Gelände, sichtbare Layer und Effekte des Projekts, sobald alles geladen ist. Dazu ist ein Bildschirm oder xvfb-run nötig.</translation></message>
<message><source>Drizzle</source><translation>Nieselregen</translation></message>
<message><source>Drone detection, 5 km</source><translation>Drohnenerkennung, 5 km</translation></message>
<message><source>Dry</source><translation>Trocken</translation></message>
<message><source>Dry while the gauge reads less than {needed} m: the ground is at {ground} m.</source><translation>Trocken, solange der Pegel weniger als {needed} m zeigt: Der Boden liegt auf {ground} m.</translation></message>
<message><source>Dry while the gauge's water lies below the ground at the source.</source><translation>Trocken, solange das Wasser am Pegel unter dem Boden an der Quelle liegt.</translation></message>
<message><source>Dry: the gauge's zero ({zero} m) and its highest reading ({peak} m) stay below the ground at the source ({ground} m). A terrain model seldom shows a river's bed. Check the datum, use a finer terrain or the river's line, or set Raise by above {rise} m.</source><translation>Trocken: Pegelnullpunkt ({zero} m) und höchster Messwert ({peak} m) bleiben zusammen unter dem Boden an der Quelle ({ground} m). Ein Geländemodell zeigt selten das Flussbett. Prüfen Sie das Höhensystem, nehmen Sie ein feineres Gelände oder die Flusslinie, oder setzen Sie „Anheben um“ auf über {rise} m.</translation></message>
<message><source>Dry: the gauge's zero and its highest reading stay below the ground at the source. A terrain model seldom shows a river's bed. Check that Level is the height of the gauge's zero, use a finer terrain or the river's line, or set Raise by above {rise} m.</source><translation>Trocken: Pegelnullpunkt und höchster Messwert bleiben zusammen unter dem Boden an der Quelle. Ein Geländemodell zeigt selten das Flussbett. Prüfen Sie, ob der Wasserstand die Höhe des Pegelnullpunkts ist, nehmen Sie ein feineres Gelände oder die Flusslinie, oder setzen Sie „Anheben um“ auf über {rise} m.</translation></message>
<message><source>Dry: the highest reading is {peak} m, and the ground at the source is at {ground} m. Set Level to the height of the gauge's zero.</source><translation>Trocken: Der höchste Messwert ist {peak} m, und der Boden liegt an der Quelle auf {ground} m. Setzen Sie den Wasserstand auf die Höhe des Pegelnullpunkts.</translation></message>
<message><source>Dry: the level lies below the ground at the source.</source><translation>Trocken: Der Wasserstand liegt an der Quelle unter dem Boden.</translation></message>
<message><source>Duration</source><translation>Dauer</translation></message>
<message><source>Duration (s)</source><translation>Dauer (s)</translation></message>
<message><source>Dust</source><translation>Staub</translation></message>
<message><source>E</source><translation>O</translation></message>
<message><source>EFFECT: “{layer}” shows a model's results, which hold its depths already.</source><translation>EFFECT: „{layer}“ zeigt Modellergebnisse, die die Tiefen schon enthalten.</translation></message>
<message><source>EFFECT: “{layer}” takes {parameter} from a field, but a result needs one value.</source><translation>EFFECT: „{layer}“ nimmt {parameter} aus einem Feld, aber ein Ergebnis braucht einen einzigen Wert.</translation></message>
<message><source>END lies before START.</source><translation>END liegt vor START.</translation></message>
<message><source>EYE and TARGET must differ.</source><translation>EYE und TARGET müssen verschieden sein.</translation></message>
<message><source>Each band names its product and its time in UTC, and has its unit.</source><translation>Jeder Kanal nennt sein Produkt und seine Zeit in UTC und hat seine Einheit.</translation></message>
<message><source>Each camera's mounting, lens and reach, what it covers and what only it covers.</source><translation>Montage, Objektiv und Reichweite jeder Kamera, was sie abdeckt und was nur sie abdeckt.</translation></message>
<message><source>Each feature, with its greatest depth and the level that first wets it.</source><translation>Jedes Objekt mit seiner größten Tiefe und dem Wasserstand, der es zuerst erreicht.</translation></message>
<message><source>Each one, with the first step at which it is reached.</source><translation>Jedes mit dem ersten Schritt, in dem es erreicht wird.</translation></message>
<message><source>Each polygon is a zone. Without any, the ground that the sensors are aimed at.</source><translation>Jedes Polygon ist eine Zone. Ohne Zonen gilt der Boden, auf den die Sensoren gerichtet sind.</translation></message>
<message><source>Each privacy zone, with the cameras that see it at the lowest band or better.</source><translation>Jede Privatzone mit den Kameras, die sie mindestens in der untersten Stufe sehen.</translation></message>
<message><source>Each style stands in ripples.</source><translation>Jeder Stil steht in Wellenringen.</translation></message>
<message><source>Each zone's area outside buildings, and the share in each band or better.</source><translation>Die Fläche jeder Zone außerhalb von Gebäuden und ihr Anteil in jeder Stufe oder besser.</translation></message>
<message><source>Earth factor</source><translation>Erdfaktor</translation></message>
<message><source>East and north parts (u, v)</source><translation>Ost- und Nordanteil (u, v)</translation></message>
<message><source>Echo top</source><translation>Echo-Obergrenze</translation></message>
<message><source>Effect</source><translation>Effekt</translation></message>
<message><source>Effect and preset</source><translation>Effekt und Vorlage</translation></message>
<message><source>Effect layer</source><translation>Effektlayer</translation></message>
<message><source>Effect speed</source><translation>Effekttempo</translation></message>
<message><source>Effect time (s)</source><translation>Effektzeit (s)</translation></message>
<message><source>Effects 3D</source><translation>Effects 3D</translation></message>
<message><source>Effects 3D Manual</source><translation>Effects 3D: Handbuch (Englisch)</translation></message>
<message><source>Effects 3D Quality and Diagnostics</source><translation>Effects 3D: Qualität und Diagnose</translation></message>
<message><source>Effects 3D demo</source><translation>Effects-3D-Demo</translation></message>
<message><source>Effects cannot read this view's online terrain. Add the same tiles as an XYZ layer, and choose it under Project › Properties › Terrain.</source><translation>Effekte können das Online-Gelände dieser Ansicht nicht lesen. Fügen Sie dieselben Kacheln als XYZ-Layer hinzu und wählen Sie ihn unter Projekt › Eigenschaften › Gelände.</translation></message>
<message><source>Effects move in a 3D view.</source><translation>Effekte bewegen sich in einer 3D-Ansicht.</translation></message>
<message><source>Effects stand on {band}, as its elevation properties say, but QGIS draws band 1 as the terrain. Save that band as a raster of its own.</source><translation>Effekte stehen gemäß den Höheneigenschaften auf {band}, QGIS zeichnet aber Kanal 1 als Gelände. Speichern Sie jenen Kanal als eigenes Raster.</translation></message>
<message><source>Elapsed</source><translation>Verstrichen</translation></message>
<message><source>Elevation</source><translation>Höhenmodell</translation></message>
<message><source>Embers</source><translation>Glut</translation></message>
<message><source>Emission</source><translation>Ausstoß</translation></message>
<message><source>Emitter</source><translation>Emitter</translation></message>
<message><source>End colour</source><translation>Endfarbe</translation></message>
<message><source>End scale</source><translation>Endgröße</translation></message>
<message><source>Every area and share is counted within the study area.</source><translation>Alle Flächen und Anteile werden innerhalb des Untersuchungsgebiets gezählt.</translation></message>
<message><source>Every effect looks as it should.</source><translation>Jeder Effekt sieht aus, wie er soll.</translation></message>
<message><source>Expanding rings</source><translation>Laufende Ringe</translation></message>
<message><source>Explosion</source><translation>Explosion</translation></message>
<message><source>Export</source><translation>Export</translation></message>
<message><source>Export with Effects</source><translation>Mit Effekten exportieren</translation></message>
<message><source>Exposure</source><translation>Betroffenheit</translation></message>
<message><source>Extent</source><translation>Ausdehnung</translation></message>
<message><source>Extrusion</source><translation>Extrusion</translation></message>
<message><source>Eye</source><translation>Blickpunkt</translation></message>
<message><source>Face height</source><translation>Gesichtshöhe</translation></message>
<message><source>Fading top</source><translation>Nach oben verblassend</translation></message>
<message><source>Fair-weather cloud</source><translation>Schönwetterwolken</translation></message>
<message><source>Fan</source><translation>Fächer</translation></message>
<message><source>Far antenna's height</source><translation>Höhe der Gegenantenne</translation></message>
<message><source>Far flakes</source><translation>Ferne Flocken</translation></message>
<message><source>Fastest</source><translation>Am schnellsten</translation></message>
<message><source>Feature id</source><translation>Objekt-ID</translation></message>
<message><source>Feature {id} holds several cameras. Split it first.</source><translation>Objekt {id} enthält mehrere Kameras. Teilen Sie es zuerst auf.</translation></message>
<message><source>Features</source><translation>Objekte</translation></message>
<message><source>Features to find the exposure of.</source><translation>Objekte, deren Betroffenheit ermittelt wird.</translation></message>
<message><source>Feet</source><translation>Fuß</translation></message>
<message><source>Fence</source><translation>Zaun</translation></message>
<message><source>Fetch</source><translation>Windwirklänge</translation></message>
<message><source>Field in the file</source><translation>Feld in der Datei</translation></message>
<message><source>Field of view</source><translation>Bildwinkel</translation></message>
<message><source>File</source><translation>Datei</translation></message>
<message><source>Fill</source><translation>Füllung</translation></message>
<message><source>Fills all ground that lies below the water and is connected to a source, and maps the depth in metres. Dry ground is nodata. With a level, the water is flat. With a stage or gauges, it falls with the river lines.
This maps terrain, and is no hydraulic model: it knows nothing of volume, time, friction or culverts. Water passes between cells that share a side. Voids stop it, except inside a source. Where floods of different levels meet, the deeper counts.</source><translation>Füllt allen Boden, der unter dem Wasser liegt und mit einer Quelle verbunden ist, und kartiert die Tiefe in Metern. Trockener Boden ist Leerwert. Mit einem Wasserstand ist das Wasser eben. Mit einem Flussstand oder Pegeln fällt es mit den Flusslinien.
Dies kartiert Gelände und ist kein hydraulisches Modell: Volumen, Zeit, Reibung und Durchlässe sind ihm unbekannt. Wasser fließt zwischen Zellen mit gemeinsamer Seite. Lücken halten es auf, außer in einer Quelle. Wo sich Hochwasser verschiedener Stände treffen, zählt das tiefere.</translation></message>
<message><source>Films the project's terrain, visible layers and effects. Time advances by fixed steps and each frame waits for its tiles, so a slow machine makes the same film. It needs a display, or xvfb-run.
MP4, WebM and GIF need ffmpeg. Without it, the film is saved as AVI. For a name that ends in .png, the frames are written as name_00001.png and so on.</source><translation>Filmt Gelände, sichtbare Layer und Effekte des Projekts. Die Zeit schreitet in festen Schritten fort und jedes Bild wartet auf seine Kacheln, sodass ein langsamer Rechner denselben Film erzeugt. Dazu ist ein Bildschirm oder xvfb-run nötig.
MP4, WebM und GIF brauchen ffmpeg. Ohne ffmpeg wird der Film als AVI gespeichert. Bei einem Namen auf .png werden die Bilder als name_00001.png usw. geschrieben.</translation></message>
<message><source>Finds each site's screening angle by true bearing: the elevation, with refraction, below which terrain within range blocks the view. Each row is a point on the blocking ground, with its distance and height.
A row is marked uncertain where the line meets a void or the elevation ends.</source><translation>Ermittelt für jeden Standort den Abschattungswinkel je Richtung: den Höhenwinkel mit Refraktion, unter dem Gelände in Reichweite die Sicht versperrt. Jede Zeile ist ein Punkt auf dem abschattenden Boden, mit Entfernung und Höhe.
Eine Zeile gilt als unsicher, wenn die Linie auf eine Datenlücke trifft oder das Höhenmodell endet.</translation></message>
<message><source>Finds when each route or track is seen, and by which sensors. The lines are cut wherever that changes, and a table gives each track's first detection and longest gap.
The sensors are radars, or the cameras of a camera effect. A target counts as seen wherever a sensor can turn to it: the time between sweeps and the strength of the echo are left out. Nothing is tested across a gap in a track's fixes.</source><translation>Ermittelt, wann jede Route oder Spur gesehen wird und von welchen Sensoren. Die Linien werden an jedem Wechsel geteilt, und eine Tabelle nennt je Spur die erste Erfassung und die längste Lücke.
Die Sensoren sind Radare oder die Kameras eines Kameraeffekts. Ein Ziel gilt als gesehen, wo ein Sensor sich zu ihm drehen kann: Die Zeit zwischen Umläufen und die Echostärke bleiben außer Acht. Über eine Lücke in den Positionen einer Spur wird nichts geprüft.</translation></message>
<message><source>Fire</source><translation>Feuer</translation></message>
<message><source>Fire briefing</source><translation>Lagebericht zum Feuer</translation></message>
<message><source>Fire of {intensity_kw_m}</source><translation>Feuer mit {intensity_kw_m}</translation></message>
<message><source>Fire of {radiative_power_mw}</source><translation>Feuer mit {radiative_power_mw}</translation></message>
<message><source>Fire spread</source><translation>Brandausbreitung</translation></message>
<message><source>Fireline intensity</source><translation>Feuerintensität</translation></message>
<message><source>First band</source><translation>Erster Kanal</translation></message>
<message><source>First wetting</source><translation>Erste Benetzung</translation></message>
<message><source>Fixed</source><translation>Fest</translation></message>
<message><source>Fixes</source><translation>Positionen</translation></message>
<message><source>Fixes that are further apart are not joined.</source><translation>Positionen mit größerem Abstand werden nicht verbunden.</translation></message>
<message><source>Flame</source><translation>Flamme</translation></message>
<message><source>Flame length</source><translation>Flammenlänge</translation></message>
<message><source>Flames</source><translation>Flammen</translation></message>
<message><source>Flames of {flame_m}</source><translation>Flammen von {flame_m}</translation></message>
<message><source>Flashes</source><translation>Blitzrate</translation></message>
<message><source>Flat ground lies at a height of {height}.</source><translation>Der ebene Boden liegt auf der Höhe {height}.</translation></message>
<message><source>Flights</source><translation>Flüge</translation></message>
<message><source>Flood</source><translation>Hochwasser</translation></message>
<message><source>Flood briefing</source><translation>Lagebericht zum Hochwasser</translation></message>
<message><source>Flood depth</source><translation>Wassertiefe</translation></message>
<message><source>Flood extent</source><translation>Überflutete Fläche</translation></message>
<message><source>Flood or fire report</source><translation>Bericht zu Flut oder Feuer</translation></message>
<message><source>Flooded</source><translation>Überflutet</translation></message>
<message><source>Flow</source><translation>Strom</translation></message>
<message><source>Flow at {speed_m_s}</source><translation>Strom mit {speed_m_s}</translation></message>
<message><source>Flow volume</source><translation>Strommenge</translation></message>
<message><source>Flows toward</source><translation>Fließt nach</translation></message>
<message><source>Flying height</source><translation>Flughöhe</translation></message>
<message><source>Flying tilt (°)</source><translation>Flugneigung (°)</translation></message>
<message><source>Foam</source><translation>Schaum</translation></message>
<message><source>Focal length</source><translation>Brennweite</translation></message>
<message><source>Fog and cloud</source><translation>Nebel und Wolken</translation></message>
<message><source>Fog top</source><translation>Nebelobergrenze</translation></message>
<message><source>Follow</source><translation>Folgen</translation></message>
<message><source>Follow the map time</source><translation>Der Kartenzeit folgen</translation></message>
<message><source>Following a track</source><translation>Einer Spur folgen</translation></message>
<message><source>Foot line</source><translation>Fußlinie</translation></message>
<message><source>Footprints with heights, or 3D polygons, that block the view.</source><translation>Grundrisse mit Höhen oder 3D-Polygone, die die Sicht versperren.</translation></message>
<message><source>For both sending and receiving.</source><translation>Für Senden und Empfangen.</translation></message>
<message><source>For colour-blind readers</source><translation>Für Farbenblinde</translation></message>
<message><source>For each feature.</source><translation>Je Objekt.</translation></message>
<message><source>For ever</source><translation>Unbegrenzt</translation></message>
<message><source>For river lines: the water's height above the river. It replaces the level.</source><translation>Für Flusslinien: die Höhe des Wassers über dem Fluss. Sie ersetzt den Wasserstand.</translation></message>
<message><source>For several reports from each station. The latest one shows, as of the temporal controller's time.</source><translation>Für mehrere Meldungen je Station. Gezeigt wird die jüngste bis zur Zeit der Zeitsteuerung.</translation></message>
<message><source>For terrain tiles, 3D Tiles and point clouds. The nearest zoom is taken.</source><translation>Für Geländekacheln, 3D Tiles und Punktwolken. Die nächstliegende Zoomstufe wird genommen.</translation></message>
<message><source>For v or the direction, if that is a layer of its own.</source><translation>Für v oder die Richtung, wenn das ein eigener Layer ist.</translation></message>
<message><source>Forward</source><translation>Vorwärts</translation></message>
<message><source>Fountain</source><translation>Springbrunnen</translation></message>
<message><source>Frame rate cap</source><translation>Höchste Bildrate</translation></message>
<message><source>Frames a second</source><translation>Bilder je Sekunde</translation></message>
<message><source>Frees the camera.</source><translation>Gibt die Kamera frei.</translation></message>
<message><source>Freezing level</source><translation>Nullgradgrenze</translation></message>
<message><source>Frequency</source><translation>Frequenz</translation></message>
<message><source>Fresnel strength</source><translation>Fresnel-Stärke</translation></message>
<message><source>From 0 to 1, for a target at the target height.</source><translation>Von 0 bis 1, für ein Ziel in Zielhöhe.</translation></message>
<message><source>From 0 to 1; band n is each site's nth tilt.</source><translation>Von 0 bis 1; Kanal n ist der n-te Höhenwinkel jedes Standorts.</translation></message>
<message><source>From 0 to its highest height or speed.</source><translation>Von 0 bis zur größten Höhe oder Geschwindigkeit.</translation></message>
<message><source>From Z or the terrain</source><translation>Aus Z oder dem Gelände</translation></message>
<message><source>From close by, it is a solid of its true size.</source><translation>Aus der Nähe ist es ein Körper in wahrer Größe.</translation></message>
<message><source>From intensity or power</source><translation>Aus Intensität oder Leistung</translation></message>
<message><source>From its base to its top; 0 for none.</source><translation>Von der Basis bis zur Obergrenze; 0 für keine Wolken.</translation></message>
<message><source>From its foot to its top. An automatic height suits the features' size.</source><translation>Vom Fuß bis zur Oberkante. Eine automatische Höhe passt zur Größe der Objekte.</translation></message>
<message><source>From left to right.</source><translation>Von links nach rechts.</translation></message>
<message><source>From one band or stripe to the next.</source><translation>Von einem Band oder Streifen zum nächsten.</translation></message>
<message><source>From one mark to the next. An automatic spacing suits the distance.</source><translation>Von einer Marke zur nächsten. Ein automatischer Abstand passt zur Entfernung.</translation></message>
<message><source>From one row of windows to the next.</source><translation>Von einer Fensterreihe zur nächsten.</translation></message>
<message><source>From rain and snow</source><translation>Aus Regen und Schnee</translation></message>
<message><source>From the flames</source><translation>Aus den Flammen</translation></message>
<message><source>From the geometry.</source><translation>Von der Geometrie aus.</translation></message>
<message><source>From the layer</source><translation>Aus dem Layer</translation></message>
<message><source>From the layer, its file or its CRS</source><translation>Aus dem Layer, seiner Datei oder seinem KBS</translation></message>
<message><source>From the lowest band up.</source><translation>Von der niedrigsten Stufe aufwärts.</translation></message>
<message><source>From the radar to the point that you clicked</source><translation>Vom Radar zum angeklickten Punkt</translation></message>
<message><source>From the range</source><translation>Aus der Reichweite</translation></message>
<message><source>From the two rates</source><translation>Aus den beiden Raten</translation></message>
<message><source>From wind and fetch</source><translation>Aus Wind und Wirklänge</translation></message>
<message><source>Front up.</source><translation>Vorn nach oben.</translation></message>
<message><source>Front-to-back ratio</source><translation>Vor-Rück-Verhältnis</translation></message>
<message><source>Frustum</source><translation>Sichtpyramide</translation></message>
<message><source>Full size at</source><translation>Volle Größe bei</translation></message>
<message><source>Full width at</source><translation>Volle Breite bei</translation></message>
<message><source>Full, if there is cloud</source><translation>Voll, wenn es Wolken gibt</translation></message>
<message><source>GROUND: “{layer}” holds no heights.</source><translation>GROUND: „{layer}“ enthält keine Höhen.</translation></message>
<message><source>Gales</source><translation>Sturm</translation></message>
<message><source>Gap</source><translation>Lücke</translation></message>
<message><source>Gaps</source><translation>Lücken</translation></message>
<message><source>Gaps take up {area}, or {share} of the study area. The largest is {largest}.</source><translation>Lücken nehmen {area} ein, also {share} des Untersuchungsgebiets. Die größte misst {largest}.</translation></message>
<message><source>Gate, 12 mm</source><translation>Tor, 12 mm</translation></message>
<message><source>Gauge</source><translation>Pegel</translation></message>
<message><source>Gauge (m)</source><translation>Pegel (m)</translation></message>
<message><source>Gauge field</source><translation>Pegelfeld</translation></message>
<message><source>Gauge plot</source><translation>Pegeldiagramm</translation></message>
<message><source>Gauge readings (m)</source><translation>Pegelwerte (m)</translation></message>
<message><source>Gauge series</source><translation>Pegelmessreihe</translation></message>
<message><source>Gauge {name} has no zero. Choose the Zero field, or other Readings.</source><translation>Pegel {name} hat keinen Nullpunkt. Wählen Sie das Nullpunktfeld oder andere Messwerte.</translation></message>
<message><source>Gauges</source><translation>Pegel</translation></message>
<message><source>Gauges along a river</source><translation>Pegel entlang eines Flusses</translation></message>
<message><source>Gauges need one of Series, Series file and Series folder.</source><translation>Pegel brauchen eine Messreihe, eine Messreihendatei oder einen Messreihenordner.</translation></message>
<message><source>Gauges: “{layer}” has neither points nor longitudes and latitudes.</source><translation>Pegel: „{layer}“ hat weder Punkte noch Längen und Breiten.</translation></message>
<message><source>Give the features as INPUT, or an effect layer as EFFECT.</source><translation>Geben Sie die Objekte als INPUT oder einen Effektlayer als EFFECT an.</translation></message>
<message><source>Give the routes as TRACKS, or a track effect as TRACK_EFFECT.</source><translation>Geben Sie die Routen als TRACKS oder einen Spureffekt als TRACK_EFFECT an.</translation></message>
<message><source>Give the sun either a time or angles, and not both.</source><translation>Geben Sie der Sonne entweder eine Zeit oder Winkel, nicht beides.</translation></message>
<message><source>Gives a layer an effect from a preset, and adds it to the project, where every 3D view shows it. As a model's last step, it keeps the model's layer in the project too.
Outside the desktop program, save a layer definition file and open that in QGIS.</source><translation>Gibt einem Layer einen Effekt aus einer Vorlage und fügt ihn dem Projekt hinzu, wo ihn jede 3D-Ansicht zeigt. Als letzter Schritt eines Modells behält er auch dessen Layer im Projekt.
Außerhalb des Desktop-Programms speichern Sie eine Layerdefinitionsdatei und öffnen diese in QGIS.</translation></message>
<message><source>Gives the flame length, by Byram's formula.</source><translation>Ergibt die Flammenlänge nach Byrams Formel.</translation></message>
<message><source>Glider</source><translation>Segelflugzeug</translation></message>
<message><source>Glow</source><translation>Leuchten</translation></message>
<message><source>Go to View</source><translation>Zur Ansicht</translation></message>
<message><source>Gradient</source><translation>Verlauf</translation></message>
<message><source>Grass fire</source><translation>Grasbrand</translation></message>
<message><source>Gravity</source><translation>Schwerkraft</translation></message>
<message><source>Greatest extent</source><translation>Größte Ausdehnung</translation></message>
<message><source>Greatest life</source><translation>Längste Lebensdauer</translation></message>
<message><source>Greatest speed</source><translation>Höchstes Tempo</translation></message>
<message><source>Grey dots mark lines that meet a void or leave the data.</source><translation>Graue Punkte markieren Linien, die auf eine Lücke treffen oder die Daten verlassen.</translation></message>
<message><source>Grid</source><translation>Gitter</translation></message>
<message><source>Grid weather radar</source><translation>Wetterradar rastern</translation></message>
<message><source>Ground</source><translation>Boden</translation></message>
<message><source>Ground colours</source><translation>Bodenfarben</translation></message>
<message><source>Ground counts as covered where a camera sees a face {height} above it with at least {density} pixels a metre.</source><translation>Boden gilt als abgedeckt, wo eine Kamera ein Gesicht {height} darüber mit mindestens {density} Pixeln je Meter sieht.</translation></message>
<message><source>Ground counts as covered where a radar sees a target {height} above it.</source><translation>Boden gilt als abgedeckt, wo ein Radar ein Ziel {height} darüber sieht.</translation></message>
<message><source>Ground counts as covered where a radar sees a target {height} above sea level.</source><translation>Boden gilt als abgedeckt, wo ein Radar ein Ziel {height} über dem Meer sieht.</translation></message>
<message><source>Ground counts as covered where a radar sees the ground itself.</source><translation>Boden gilt als abgedeckt, wo ein Radar den Boden selbst sieht.</translation></message>
<message><source>Ground counts as covered where a target this high is seen.</source><translation>Boden gilt als abgedeckt, wo ein Ziel in dieser Höhe gesehen wird.</translation></message>
<message><source>Ground not known</source><translation>Boden unbekannt</translation></message>
<message><source>Ground seen</source><translation>Boden sichtbar</translation></message>
<message><source>Ground that only one camera covers becomes a gap if that camera fails.</source><translation>Boden, den nur eine Kamera abdeckt, wird bei deren Ausfall zur Lücke.</translation></message>
<message><source>Ground that only one radar covers becomes a gap if that radar fails.</source><translation>Boden, den nur ein Radar abdeckt, wird bei dessen Ausfall zur Lücke.</translation></message>
<message><source>Gust period</source><translation>Böenperiode</translation></message>
<message><source>Gusts</source><translation>Böen</translation></message>
<message><source>HTML files (*.html)</source><translation>HTML-Dateien (*.html)</translation></message>
<message><source>HTML files (*.html);;PNG files (*.png)</source><translation>HTML-Dateien (*.html);;PNG-Dateien (*.png)</translation></message>
<message><source>Halo</source><translation>Lichthof</translation></message>
<message><source>Harbour radar, 8 km</source><translation>Hafenradar, 8 km</translation></message>
<message><source>Hatches where it looks over a face.</source><translation>Schraffiert, wo sie über ein Gesicht hinwegblickt.</translation></message>
<message><source>Hazard needs a model's velocities.</source><translation>Die Gefahr braucht die Fließgeschwindigkeiten eines Modells.</translation></message>
<message><source>Hazard needs velocities. Choose a mesh as Model results.</source><translation>Die Gefahr braucht Fließgeschwindigkeiten. Wählen Sie ein Netz als Modellergebnisse.</translation></message>
<message><source>Hazard to people</source><translation>Gefahr für Menschen</translation></message>
<message><source>Heading</source><translation>Ausrichtung</translation></message>
<message><source>Heading field</source><translation>Kursfeld</translation></message>
<message><source>Heat</source><translation>Wärme</translation></message>
<message><source>Height</source><translation>Höhe</translation></message>
<message><source>Height above drainage</source><translation>Höhe über dem Gewässer</translation></message>
<message><source>Height above the gauge's zero</source><translation>Höhe über dem Pegelnullpunkt</translation></message>
<message><source>Height field</source><translation>Höhenfeld</translation></message>
<message><source>Heights and speeds use the ramp.</source><translation>Höhen und Geschwindigkeiten verwenden den Farbverlauf.</translation></message>
<message><source>Heights are</source><translation>Höhen gelten</translation></message>
<message><source>Heights for polygons (m)</source><translation>Höhen für Polygone (m)</translation></message>
<message><source>Help</source><translation>Hilfe</translation></message>
<message><source>Here they are draped on the terrain as still pictures.</source><translation>Hier werden sie als Standbilder auf das Gelände gelegt.</translation></message>
<message><source>Hidden from it</source><translation>Für ihn verdeckt</translation></message>
<message><source>High</source><translation>Hoch</translation></message>
<message><source>Higher</source><translation>Höher</translation></message>
<message><source>Highest</source><translation>Am höchsten</translation></message>
<message><source>Highest elevation</source><translation>Größter Höhenwinkel</translation></message>
<message><source>Highest screening</source><translation>Höchste Abschirmung</translation></message>
<message><source>Hillshade</source><translation>Schummerung</translation></message>
<message><source>Hologram</source><translation>Hologramm</translation></message>
<message><source>Horizon</source><translation>Horizont</translation></message>
<message><source>Horizon profile</source><translation>Horizontprofil</translation></message>
<message><source>Horizontal</source><translation>Horizontal</translation></message>
<message><source>Horizontal beam width</source><translation>Horizontale Strahlbreite</translation></message>
<message><source>Hours count from</source><translation>Stunden zählen ab</translation></message>
<message><source>How brightly buildings light up as the sweep passes.</source><translation>Wie hell Gebäude aufleuchten, wenn der Strahl sie überstreicht.</translation></message>
<message><source>How far around a point its reading holds.</source><translation>Wie weit um einen Punkt sein Messwert gilt.</translation></message>
<message><source>How far back it reaches. With 0, there is none.</source><translation>Wie weit er zurückreicht. Bei 0 gibt es keinen.</translation></message>
<message><source>How far downwind it is drawn.</source><translation>Wie weit sie mit dem Wind gezeichnet wird.</translation></message>
<message><source>How far echoes are shown. A shorter range shows finer detail.</source><translation>Wie weit Echos gezeigt werden. Eine kürzere Reichweite zeigt feinere Details.</translation></message>
<message><source>How far eddies carry the flakes. At 0, they fall in straight lines.</source><translation>Wie weit Wirbel die Flocken tragen. Bei 0 fallen sie geradlinig.</translation></message>
<message><source>How far from its sources the water may spread.</source><translation>Wie weit sich das Wasser von seinen Quellen ausbreiten darf.</translation></message>
<message><source>How far into the clip it starts. From a field, it keeps a herd out of step.</source><translation>An welcher Stelle der Clip beginnt. Aus einem Feld bringt es eine Herde aus dem Gleichschritt.</translation></message>
<message><source>How far one sees through the clear air.</source><translation>Wie weit man durch die klare Luft sieht.</translation></message>
<message><source>How far the axis points below the horizontal.</source><translation>Wie weit die Achse unter die Waagerechte zeigt.</translation></message>
<message><source>How far the radar reaches along the ground.</source><translation>Wie weit das Radar über Grund reicht.</translation></message>
<message><source>How far the wind has blown over water.</source><translation>Wie weit der Wind über Wasser geweht ist.</translation></message>
<message><source>How fast the ripples drift downwind.</source><translation>Wie schnell die Kräuselwellen mit dem Wind treiben.</translation></message>
<message><source>How it moves.</source><translation>Wie sie sich bewegt.</translation></message>
<message><source>How long it emits, from the start of effects.</source><translation>Wie lange ausgestoßen wird, ab dem Start der Effekte.</translation></message>
<message><source>How long it has snowed when effects start.</source><translation>Wie lange es beim Start der Effekte schon geschneit hat.</translation></message>
<message><source>How long the fire is followed.</source><translation>Wie lange das Feuer verfolgt wird.</translation></message>
<message><source>How many of the flakes beyond those are drawn.</source><translation>Wie viele der Flocken dahinter gezeichnet werden.</translation></message>
<message><source>How many of the flakes within about 25 m are drawn.</source><translation>Wie viele der Flocken bis etwa 25 m gezeichnet werden.</translation></message>
<message><source>How many sparks the leading edge strikes.</source><translation>Wie viele Funken die Vorderkante schlägt.</translation></message>
<message><source>How many streaks there are.</source><translation>Wie viele Strömungslinien es gibt.</translation></message>
<message><source>How many times faster than in life the cover builds up.</source><translation>Wie viel schneller als in Wirklichkeit die Schneedecke wächst.</translation></message>
<message><source>How much gusts add to the wind speed.</source><translation>Wie viel Böen zur Windgeschwindigkeit hinzufügen.</translation></message>
<message><source>How much of the two rates together falls as snow.</source><translation>Wie viel von beiden Raten zusammen als Schnee fällt.</translation></message>
<message><source>How much the echoes hide.</source><translation>Wie viel die Echos verdecken.</translation></message>
<message><source>How much the water hides of what lies under it.</source><translation>Wie viel das Wasser von dem verdeckt, was darunter liegt.</translation></message>
<message><source>How much weaker a directional antenna is behind it.</source><translation>Um wie viel schwächer eine Richtantenne nach hinten ist.</translation></message>
<message><source>How often noise alone crosses the threshold.</source><translation>Wie oft Rauschen allein die Schwelle überschreitet.</translation></message>
<message><source>How quickly a particle takes on the wind's speed. With 0, no wind moves it.</source><translation>Wie schnell ein Partikel das Tempo des Windes annimmt. Bei 0 bewegt es kein Wind.</translation></message>
<message><source>How the echoes are drawn.</source><translation>Wie die Echos gezeichnet werden.</translation></message>
<message><source>How the target's cross-section varies.</source><translation>Wie der Rückstreuquerschnitt des Ziels schwankt.</translation></message>
<message><source>Hydraulic model</source><translation>Hydraulisches Modell</translation></message>
<message><source>Identify</source><translation>Identifizieren</translation></message>
<message><source>If it holds several gauges, choose the field that names them as Gauge field.</source><translation>Enthält die Tabelle mehrere Pegel, wählen Sie das Feld mit ihren Namen als Pegelfeld.</translation></message>
<message><source>If one camera fails</source><translation>Wenn eine Kamera ausfällt</translation></message>
<message><source>If one radar fails</source><translation>Wenn ein Radar ausfällt</translation></message>
<message><source>If the flood is too low, set Readings to the rise above normal flow.</source><translation>Ist das Hochwasser zu niedrig, stellen Sie Messwerte auf den Anstieg über Normalabfluss.</translation></message>
<message><source>Ignition time</source><translation>Zündzeit</translation></message>
<message><source>Ignitions</source><translation>Zündstellen</translation></message>
<message><source>Ignore the heights</source><translation>Höhen ignorieren</translation></message>
<message><source>Ignored</source><translation>Ignoriert</translation></message>
<message><source>Impact over time</source><translation>Auswirkung über die Zeit</translation></message>
<message><source>In UTC. Without one, the effect's own.</source><translation>In UTC. Ohne Angabe die des Effekts.</translation></message>
<message><source>In dB, between isotropic antennas.</source><translation>In dB, zwischen isotropen Antennen.</translation></message>
<message><source>In dBm.</source><translation>In dBm.</translation></message>
<message><source>In range (plain disc, ignores terrain)</source><translation>In Reichweite (einfache Scheibe, ignoriert das Gelände)</translation></message>
<message><source>In sight, but inside 60% of the Fresnel zone</source><translation>In Sicht, aber innerhalb von 60 % der Fresnelzone</translation></message>
<message><source>In sight. At {distance}, the ray clears {share}% of the first Fresnel zone.</source><translation>In Sicht. Bei {distance} sind {share} % der ersten Fresnelzone frei.</translation></message>
<message><source>In the elevation's datum. With a water surface or a series, it is added to that.</source><translation>Im Höhenbezug des Höhenmodells. Mit einer Wasserfläche oder Messreihe wird er dazu addiert.</translation></message>
<message><source>In the layer's elevation properties, set a vertical CRS with the right unit, or a scale of 0.3048 for feet.</source><translation>Setzen Sie in den Höheneigenschaften des Layers ein vertikales KBS mit der richtigen Einheit oder für Fuß den Maßstab 0,3048.</translation></message>
<message><source>In the sun.</source><translation>In der Sonne.</translation></message>
<message><source>In the zones or, without any, within the cameras' reach.</source><translation>In den Zonen oder, ohne Zonen, in Reichweite der Kameras.</translation></message>
<message><source>Integrated liquid needs at least two tilts, and the files have one.</source><translation>Der integrierte Flüssigwassergehalt braucht mindestens zwei Elevationen, die Dateien haben eine.</translation></message>
<message><source>It also names the layout.</source><translation>Er benennt auch das Layout.</translation></message>
<message><source>It defines vec3 effect(Scene scene).</source><translation>Er definiert vec3 effect(Scene scene).</translation></message>
<message><source>It does not follow a valley of the terrain, so its flood may be wrong.</source><translation>Sie folgt keinem Tal des Geländes, ihr Hochwasser kann daher falsch sein.</translation></message>
<message><source>It does not say where its radar stands.</source><translation>Sie gibt nicht an, wo ihr Radar steht.</translation></message>
<message><source>It draws the open project. Give qgis_process a --project_path.</source><translation>Gezeichnet wird das offene Projekt. Geben Sie qgis_process einen --project_path.</translation></message>
<message><source>It gives the features, and each value and obstacle that you leave as it is.</source><translation>Er liefert die Objekte sowie jeden Wert und jedes Hindernis, das Sie unverändert lassen.</translation></message>
<message><source>It hangs from the trail to the ground.</source><translation>Er hängt vom Schweif bis zum Boden.</translation></message>
<message><source>It has no heading, so what it sees is not known.</source><translation>Sie hat keine Ausrichtung; was sie sieht, ist daher unbekannt.</translation></message>
<message><source>It has no magnitude, so it has the least size.</source><translation>Es hat keinen Betrag und daher die kleinste Größe.</translation></message>
<message><source>It has no parameter called {name}.</source><translation>Er hat keinen Parameter namens {name}.</translation></message>
<message><source>It has no stage, so only water from downstream floods it.</source><translation>Sie hat keinen Flussstand, daher flutet sie nur Wasser von flussabwärts.</translation></message>
<message><source>It has no sweep around the radar. Vertical scans are not read.</source><translation>Sie hat keinen Umlauf um das Radar. Vertikalscans werden nicht gelesen.</translation></message>
<message><source>It has no usable “{name}”.</source><translation>Sie hat kein brauchbares „{name}“.</translation></message>
<message><source>It holds a file for each gauge, with the gauge's number in its name.</source><translation>Er enthält eine Datei je Pegel, mit der Pegelnummer im Namen.</translation></message>
<message><source>It holds an ODIM product ({kind}), and not a radar's sweeps.</source><translation>Sie enthält ein ODIM-Produkt ({kind}) und keine Umläufe eines Radars.</translation></message>
<message><source>It is at its largest on {time} UTC. The figures and the map are for that time.</source><translation>Die größte Ausdehnung ist am {time} UTC erreicht. Zahlen und Karte gelten für diesen Zeitpunkt.</translation></message>
<message><source>It is compressed. Unpack it first.</source><translation>Sie ist komprimiert. Entpacken Sie sie zuerst.</translation></message>
<message><source>It is cut off or damaged.</source><translation>Sie ist abgeschnitten oder beschädigt.</translation></message>
<message><source>It is empty.</source><translation>Sie ist leer.</translation></message>
<message><source>It is found by itself, unless the series has several.</source><translation>Es wird von selbst gefunden, sofern die Messreihe nicht mehrere hat.</translation></message>
<message><source>It is found by itself, unless the strikes have several.</source><translation>Es wird von selbst gefunden, sofern die Einschläge nicht mehrere haben.</translation></message>
<message><source>It is in the moment's unit.</source><translation>In der Einheit der Messgröße.</translation></message>
<message><source>It is neither ODIM HDF5 nor CfRadial.</source><translation>Sie ist weder ODIM HDF5 noch CfRadial.</translation></message>
<message><source>It lies inside a building, and covers nothing.</source><translation>Sie liegt in einem Gebäude und deckt nichts ab.</translation></message>
<message><source>It lies on a void or a barrier, and does not burn.</source><translation>Sie liegt auf einer Datenlücke oder Barriere und brennt nicht.</translation></message>
<message><source>It looks into a wall. Check its heading.</source><translation>Sie blickt in eine Wand. Prüfen Sie ihre Blickrichtung.</translation></message>
<message><source>It matters only for low antennas at low frequencies.</source><translation>Sie zählt nur bei niedrigen Antennen und niedrigen Frequenzen.</translation></message>
<message><source>It must define vec3 effect(Scene scene). {log}</source><translation>Er muss vec3 effect(Scene scene) definieren. {log}</translation></message>
<message><source>It names where a row ends.</source><translation>Es nennt, wo eine Zeile endet.</translation></message>
<message><source>It names where a row starts.</source><translation>Es nennt, wo eine Zeile beginnt.</translation></message>
<message><source>It needs a display, or xvfb-run.</source><translation>Es braucht einen Bildschirm oder xvfb-run.</translation></message>
<message><source>It points to true north.</source><translation>Er zeigt nach geografisch Nord.</translation></message>
<message><source>It replaces the tracks, and is read as it is drawn.</source><translation>Er ersetzt die Spuren und wird so gelesen, wie er gezeichnet wird.</translation></message>
<message><source>It rides on tracks, and stands still while they replay in a loop. Switch the Temporal Controller on to move both.</source><translation>Er fährt auf Spuren mit und steht still, solange sie in einer Schleife laufen. Schalten Sie die Zeitsteuerung ein, um beide zu bewegen.</translation></message>
<message><source>It says that the radar was out of order.</source><translation>Sie meldet, dass das Radar gestört war.</translation></message>
<message><source>It shows the wall from above and from afar.</source><translation>Sie zeigt die Wand von oben und aus der Ferne.</translation></message>
<message><source>It tints the sun's highlights.</source><translation>Sie färbt die Glanzlichter der Sonne.</translation></message>
<message><source>It tints the surface.</source><translation>Sie tönt die Oberfläche.</translation></message>
<message><source>Its CRS</source><translation>Sein KBS</translation></message>
<message><source>Its Z is taken as a height above flat ground. If it is an altitude, choose a DEM under Project › Properties › Terrain, or set the flat terrain's height there.</source><translation>Ihr Z gilt als Höhe über ebenem Boden. Ist es eine Höhe über dem Meer, wählen Sie unter Projekt › Eigenschaften › Gelände ein Höhenmodell, oder setzen Sie dort die Höhe des flachen Geländes.</translation></message>
<message><source>Its Z is taken as an altitude, which puts it below the ground.</source><translation>Ihr Z gilt als Höhe über dem Meer, womit sie unter dem Boden liegt.</translation></message>
<message><source>Its Z, or else the ground</source><translation>Sein Z, sonst der Boden</translation></message>
<message><source>Its cells</source><translation>Seine Zellen</translation></message>
<message><source>Its density; 0 for none.</source><translation>Seine Dichte; 0 für keinen Rauch.</translation></message>
<message><source>Its height above the ground.</source><translation>Seine Höhe über dem Boden.</translation></message>
<message><source>Its height lies far off its track, and is left out.</source><translation>Ihre Höhe liegt weit neben ihrer Spur und wird ausgelassen.</translation></message>
<message><source>Its longest side.</source><translation>Seine längste Seite.</translation></message>
<message><source>Its longest side. It replaces the scale.</source><translation>Seine längste Seite. Ersetzt den Maßstab.</translation></message>
<message><source>Its name, such as TH, if the usual one for the moment is not wanted.</source><translation>Sein Name, etwa TH, wenn nicht das übliche Feld der Messgröße gewünscht ist.</translation></message>
<message><source>Its opacity behind buildings and under the ground.</source><translation>Seine Deckkraft hinter Gebäuden und unter dem Boden.</translation></message>
<message><source>Its own labels, or else its names. Where two would overlap, the first shows.</source><translation>Seine eigenen Beschriftungen, sonst seine Namen. Wo sich zwei überdecken würden, erscheint die erste.</translation></message>
<message><source>Its radar moves, as on a ship or an aircraft.</source><translation>Ihr Radar bewegt sich, etwa auf einem Schiff oder Flugzeug.</translation></message>
<message><source>Its roll is not shown.</source><translation>Ihr Rollwinkel wird nicht gezeigt.</translation></message>
<message><source>Its shader code came with a file, and does not run until you agree.</source><translation>Sein Shader-Code stammt aus einer Datei und läuft erst, wenn Sie zustimmen.</translation></message>
<message><source>Its source layer is missing. Repair it, or pick another in Layer Styling.</source><translation>Sein Quelllayer fehlt. Reparieren Sie ihn oder wählen Sie in der Layergestaltung einen anderen.</translation></message>
<message><source>Its strength between the marks.</source><translation>Seine Stärke zwischen den Marken.</translation></message>
<message><source>Its time cannot be read.</source><translation>Seine Zeit ist nicht lesbar.</translation></message>
<message><source>Its view toward {bearings}. A person nearer than a line is seen at that density.</source><translation>Ihr Blick nach {bearings}. Eine Person vor einer Linie wird mit dieser Dichte gesehen.</translation></message>
<message><source>Joins points by curves, and not straight legs.</source><translation>Verbindet Punkte durch Kurven statt gerader Strecken.</translation></message>
<message><source>Keep the sites</source><translation>Standorte beibehalten</translation></message>
<message><source>Kind</source><translation>Art</translation></message>
<message><source>LABELS: “{layer}” has no named place in the scene.</source><translation>LABELS: „{layer}“ hat keinen benannten Ort in der Szene.</translation></message>
<message><source>LABELS: “{layer}” has over {most} places here. Filter it.</source><translation>LABELS: „{layer}“ hat hier über {most} Orte. Filtern Sie den Layer.</translation></message>
<message><source>LEVEL: give a level, a stage or a water surface.</source><translation>LEVEL: Geben Sie einen Wasserstand, einen Flussstand oder eine Wasserfläche an.</translation></message>
<message><source>LINE: “{layer}” has no line.</source><translation>LINE: „{layer}“ enthält keine Linie.</translation></message>
<message><source>Label</source><translation>Beschriftung</translation></message>
<message><source>Labels</source><translation>Beschriftungen</translation></message>
<message><source>Lake</source><translation>See</translation></message>
<message><source>Lake or river</source><translation>See oder Fluss</translation></message>
<message><source>Lakes, roads or firebreaks.</source><translation>Seen, Straßen oder Brandschneisen.</translation></message>
<message><source>Largest gaps</source><translation>Größte Lücken</translation></message>
<message><source>Layer definition file</source><translation>Layerdefinitionsdatei</translation></message>
<message><source>Layer definition files (*.qlr)</source><translation>Layerdefinitionsdateien (*.qlr)</translation></message>
<message><source>Layer name</source><translation>Layername</translation></message>
<message><source>Layout</source><translation>Layout</translation></message>
<message><source>Least life</source><translation>Kürzeste Lebensdauer</translation></message>
<message><source>Least size on screen</source><translation>Kleinste Größe am Bildschirm</translation></message>
<message><source>Least speed</source><translation>Kleinstes Tempo</translation></message>
<message><source>Leaves out the echoes between the eye and the last section.</source><translation>Lässt die Echos zwischen dem Auge und dem letzten Schnitt weg.</translation></message>
<message><source>Left out: a face that is not level has more than {limit} vertices. Simplify it.</source><translation>Ausgelassen: Eine Fläche, die nicht waagerecht ist, hat mehr als {limit} Stützpunkte. Vereinfachen Sie sie.</translation></message>
<message><source>Left out: it has no face that can be drawn.</source><translation>Ausgelassen: Es hat keine Fläche, die sich zeichnen lässt.</translation></message>
<message><source>Left out: it has no geometry, or its coordinates cannot be read.</source><translation>Ausgelassen: Es hat keine Geometrie, oder seine Koordinaten sind nicht lesbar.</translation></message>
<message><source>Left out: it has no level.</source><translation>Ausgelassen: Es hat keinen Wasserstand.</translation></message>
<message><source>Left out: it has no time.</source><translation>Ausgelassen: Es hat keine Zeit.</translation></message>
<message><source>Left out: it has no volume.</source><translation>Ausgelassen: Es hat keine Menge.</translation></message>
<message><source>Left out: it lies outside the allowed area.</source><translation>Ausgelassen: Es liegt außerhalb des erlaubten Gebiets.</translation></message>
<message><source>Left out: its rate and life make more than {limit} particles.</source><translation>Ausgelassen: Rate und Lebensdauer ergeben mehr als {limit} Partikel.</translation></message>
<message><source>Left out: its time cannot be read.</source><translation>Ausgelassen: Seine Zeit ist nicht lesbar.</translation></message>
<message><source>Left out: its track has another fix at the same time.</source><translation>Ausgelassen: Seine Spur hat zur selben Zeit eine andere Position.</translation></message>
<message><source>Left out: the fix lies far off its track.</source><translation>Ausgelassen: Die Position liegt weit neben ihrer Spur.</translation></message>
<message><source>Left out: the geometry has collapsed or is of another type.</source><translation>Ausgelassen: Die Geometrie ist entartet oder von anderem Typ.</translation></message>
<message><source>Left out: the line has several parts.</source><translation>Ausgelassen: Die Linie hat mehrere Teile.</translation></message>
<message><source>Left out: the lowest elevation is not below the highest.</source><translation>Ausgelassen: Der kleinste Höhenwinkel liegt nicht unter dem größten.</translation></message>
<message><source>Left out: the origin and the destination are the same place.</source><translation>Ausgelassen: Start und Ziel sind derselbe Ort.</translation></message>
<message><source>Left out: the path is not between {low} m and {high} km long.</source><translation>Ausgelassen: Die Strecke ist nicht zwischen {low} m und {high} km lang.</translation></message>
<message><source>Left out: the place has no position on the map.</source><translation>Ausgelassen: Der Ort hat keine Lage auf der Karte.</translation></message>
<message><source>Left out: the position lies outside the map's CRS.</source><translation>Ausgelassen: Die Position liegt außerhalb des Karten-KBS.</translation></message>
<message><source>Left out: the source lies off the terrain.</source><translation>Ausgelassen: Die Quelle liegt außerhalb des Geländes.</translation></message>
<message><source>Left out: the strike has no time.</source><translation>Ausgelassen: Der Einschlag hat keine Zeit.</translation></message>
<message><source>Left out: the terrain has no height at the far end.</source><translation>Ausgelassen: Das Gelände hat am fernen Ende keine Höhe.</translation></message>
<message><source>Left out: the terrain has no height at the site, so the mast has nothing to stand on.</source><translation>Ausgelassen: Das Gelände hat am Standort keine Höhe, auf der der Mast stehen könnte.</translation></message>
<message><source>Left out: the terrain has no height there.</source><translation>Ausgelassen: Das Gelände hat dort keine Höhe.</translation></message>
<message><source>Left out: the terrain lies beyond its range.</source><translation>Ausgelassen: Das Gelände liegt außerhalb der Reichweite.</translation></message>
<message><source>Left out: “{field}” is blank.</source><translation>Ausgelassen: „{field}“ ist leer.</translation></message>
<message><source>Left out: “{layer}” has no place of this name.</source><translation>Ausgelassen: „{layer}“ hat keinen Ort dieses Namens.</translation></message>
<message><source>Left out: “{layer}” has no readings of its gauge, only of {names}.</source><translation>Ausgelassen: „{layer}“ hat keine Messwerte dieses Pegels, nur von {names}.</translation></message>
<message><source>Left out: “{layer}” has several places of this name.</source><translation>Ausgelassen: „{layer}“ hat mehrere Orte dieses Namens.</translation></message>
<message><source>Legend</source><translation>Legende</translation></message>
<message><source>Lens</source><translation>Objektiv</translation></message>
<message><source>Less its cable's loss.</source><translation>Abzüglich der Kabeldämpfung.</translation></message>
<message><source>Level</source><translation>Wasserstand</translation></message>
<message><source>Level field</source><translation>Wasserstandsfeld</translation></message>
<message><source>Level unit</source><translation>Wasserstandseinheit</translation></message>
<message><source>Level {level} m</source><translation>Wasserstand {level} m</translation></message>
<message><source>Levels</source><translation>Geschosse</translation></message>
<message><source>Light column</source><translation>Lichtsäule</translation></message>
<message><source>Light winds</source><translation>Schwacher Wind</translation></message>
<message><source>Lightning</source><translation>Blitze</translation></message>
<message><source>Lights the ground and buildings, with shadows. Off restores QGIS's look.</source><translation>Beleuchtet Boden und Gebäude, mit Schatten. Aus stellt das Aussehen von QGIS wieder her.</translation></message>
<message><source>Line</source><translation>Linie</translation></message>
<message><source>Line colour</source><translation>Linienfarbe</translation></message>
<message><source>Line drawing</source><translation>Strichzeichnung</translation></message>
<message><source>Line width</source><translation>Linienbreite</translation></message>
<message><source>Line {0}: {1}</source><translation>Zeile {0}: {1}</translation></message>
<message><source>Lines</source><translation>Linien</translation></message>
<message><source>Lines that make the polygons they run through rivers.</source><translation>Linien, die die Polygone, durch die sie laufen, zu Flüssen machen.</translation></message>
<message><source>Lists the area, the buildings and the kilometres of road that a flood or a fire has reached at each time, and when it reaches each named asset. Choose those layers in the effect's panel, under What it reaches.
It counts on the effect's own grid, and knows no floor levels or bridges.</source><translation>Listet die Fläche, die Gebäude und die Straßenkilometer, die eine Flut oder ein Feuer zu jedem Zeitpunkt erreicht hat, und wann jedes benannte Objekt erreicht wird. Wählen Sie diese Layer im Bedienfeld des Effekts unter Was erreicht wird.
Gezählt wird auf dem Raster des Effekts, ohne Fußbodenhöhen und Brücken.</translation></message>
<message><source>Lit windows</source><translation>Erleuchtete Fenster</translation></message>
<message><source>Live</source><translation>Live</translation></message>
<message><source>Live delay</source><translation>Live-Verzögerung</translation></message>
<message><source>Load Style</source><translation>Stil laden</translation></message>
<message><source>Load Style…</source><translation>Stil laden…</translation></message>
<message><source>Local solar time, in which the sun is highest near 12:00.</source><translation>Sonnenzeit am Ort, in der die Sonne gegen 12:00 am höchsten steht.</translation></message>
<message><source>Longest gap</source><translation>Längste Lücke</translation></message>
<message><source>Look</source><translation>Aussehen</translation></message>
<message><source>Look Through</source><translation>Durchblicken</translation></message>
<message><source>Loop</source><translation>Wiederholen</translation></message>
<message><source>Lost if it fails</source><translation>Verlust bei Ausfall</translation></message>
<message><source>Low</source><translation>Niedrig</translation></message>
<message><source>Lower values are left out. It is in the moment's unit.</source><translation>Niedrigere Werte werden weggelassen. In der Einheit der Messgröße.</translation></message>
<message><source>Lowest elevation</source><translation>Kleinster Höhenwinkel</translation></message>
<message><source>Lowest value</source><translation>Niedrigster Wert</translation></message>
<message><source>Lowest visible altitude</source><translation>Niedrigste sichtbare Höhe ü. M.</translation></message>
<message><source>Lowest visible height</source><translation>Niedrigste sichtbare Höhe</translation></message>
<message><source>Lowest visible height {0:.1f} m above ground</source><translation>Niedrigste sichtbare Höhe {0:.1f} m über Grund</translation></message>
<message><source>METAR weather</source><translation>METAR-Wetter</translation></message>
<message><source>Made-up islands in the burnt ground, besides a polygon's holes.</source><translation>Erfundene Inseln im verbrannten Boden, zusätzlich zu den Löchern eines Polygons.</translation></message>
<message><source>Magnitude</source><translation>Betrag</translation></message>
<message><source>Makes a PDF about a flood or a fire, and a print layout that you can edit. Its first page has the worst figures, a 3D picture and a plot. A map, the table of Impact over time, the named assets and the method follow.</source><translation>Erstellt ein PDF über eine Flut oder ein Feuer und ein bearbeitbares Drucklayout. Die erste Seite zeigt die schlimmsten Zahlen, ein 3D-Bild und ein Diagramm. Es folgen eine Karte, die Tabelle Auswirkung über die Zeit, die benannten Objekte und die Methode.</translation></message>
<message><source>Makes a PDF about the radars or the cameras of an effect layer, and a print layout that you can edit. It has maps, a 3D picture, the shares covered, the gaps, what is lost if one site fails, a page for each site, and the method.
Every value comes from the effect layer, and the terrain from the project. The model is line of sight alone, as in Radar coverage and Camera coverage.</source><translation>Erstellt ein PDF über die Radare oder Kameras eines Effektlayers und ein Drucklayout, das Sie bearbeiten können. Es enthält Karten, ein 3D-Bild, die abgedeckten Anteile, die Lücken, den Verlust beim Ausfall eines Standorts, eine Seite je Standort und die Methode.
Alle Werte kommen vom Effektlayer, das Gelände vom Projekt. Das Modell ist reine Sichtverbindung, wie bei Radarabdeckung und Kameraabdeckung.</translation></message>
<message><source>Map time (UTC)</source><translation>Kartenzeit (UTC)</translation></message>
<message><source>Map time from</source><translation>Kartenzeit von</translation></message>
<message><source>Map time to</source><translation>Kartenzeit bis</translation></message>
<message><source>Maps a weather radar's volumes, from ODIM HDF5 or CfRadial files. A series gives a band for each time, and several radars are merged.
Air that no beam reached is empty. Where the radar looked and found nothing, rain and liquid are 0. The other products are empty there too, and a band called Measured tells the two apart.</source><translation>Kartiert die Volumen eines Wetterradars aus ODIM-HDF5- oder CfRadial-Dateien. Eine Zeitreihe ergibt einen Kanal je Zeit, und mehrere Radare werden zusammengeführt.
Luft, die kein Strahl erreicht hat, bleibt leer. Wo das Radar gemessen und nichts gefunden hat, sind Regen und Flüssigwasser 0. Die anderen Produkte sind auch dort leer, und ein Kanal namens Gemessen unterscheidet beides.</translation></message>
<message><source>Maps the best pixel density that any camera gives to a face, in pixels a metre. It is 0 where no camera reaches the lowest band, and nodata inside buildings and far from any camera or zone.
Without an elevation, the ground is the project's terrain, as in the camera effect. A sweeping camera counts wherever it can turn to, though it sees only part of that at a time.</source><translation>Kartiert die beste Pixeldichte, die irgendeine Kamera einem Gesicht gibt, in Pixeln je Meter. Sie ist 0, wo keine Kamera die niedrigste Stufe erreicht, und NoData in Gebäuden sowie fern jeder Kamera und Zone.
Ohne Höhenmodell gilt das Gelände des Projekts, wie im Kameraeffekt. Eine schwenkende Kamera zählt überall, wohin sie sich drehen kann, obwohl sie jeweils nur einen Teil davon sieht.</translation></message>
<message><source>Maps the lowest height above ground, in metres, at which any site sees a target. Sight lines follow geodesics over a refracting earth, at the elevation's full resolution.
Cells out of range, outside the beam or in a void are nodata. A void hides nothing, and what lies behind it is marked in the Uncertain output.
A site with no ground under it is left out, unless it has an antenna altitude.</source><translation>Kartiert die niedrigste Höhe über Grund in Metern, in der irgendein Standort ein Ziel sieht. Sichtlinien folgen Geodäten über einer Erde mit Refraktion, in der vollen Auflösung des Höhenmodells.
Zellen außer Reichweite, außerhalb des Strahls oder in einer Datenlücke sind NoData. Eine Datenlücke verdeckt nichts; was dahinter liegt, markiert die Ausgabe Unsicher.
Ein Standort ohne Boden wird ausgelassen, sofern er keine Antennenhöhe ü. M. hat.</translation></message>
<message><source>Maps the minutes at which a fire arrives, for the fire effect to play. It is an illustration and no forecast: do not use it for decisions about safety.
The fire grows in ellipses that the wind and the slope stretch, by the relations of the Canadian Forest Fire Behavior Prediction System. Fuel and wind are the same everywhere, and there is no spotting, crowning or firefighting. Voids and barriers do not burn.</source><translation>Kartiert die Minuten, nach denen ein Feuer eintrifft, zum Abspielen mit dem Feuereffekt. Dies ist eine Veranschaulichung und keine Vorhersage: Nutzen Sie es nicht für Sicherheitsentscheidungen.
Das Feuer wächst in Ellipsen, die Wind und Hang strecken, nach den Beziehungen des Canadian Forest Fire Behavior Prediction System. Brennstoff und Wind sind überall gleich; Flugfeuer, Kronenfeuer und Löscharbeiten fehlen. Datenlücken und Barrieren brennen nicht.</translation></message>
<message><source>Maps the probability, from 0 to 1, that the best single radar detects a target in one look. It is 0 where the target is hidden or outside the beam, and nodata out of range.
With a peak power and a noise power, the radar equation gives the signal-to-noise ratio. Otherwise a steady target is detected half the time at the range. The echo weakens with the fourth power of the slant range.
The model leaves out clutter, jamming, reflections from the ground, losses in the air and the shape of the beam.</source><translation>Kartiert die Wahrscheinlichkeit von 0 bis 1, dass das beste einzelne Radar ein Ziel mit einem Blick entdeckt. Sie ist 0, wo das Ziel verdeckt oder außerhalb des Strahls ist, und Leerwert außer Reichweite.
Mit Spitzenleistung und Rauschleistung liefert die Radargleichung den Rauschabstand. Sonst wird ein konstantes Ziel an der Reichweite in der Hälfte der Fälle entdeckt. Das Echo nimmt mit der vierten Potenz der Schrägentfernung ab.
Das Modell lässt Störechos, Störsender, Bodenreflexionen, Verluste in der Luft und die Strahlform außer Acht.</translation></message>
<message><source>Maps the share of a round beam, from 0 to 1, that terrain blocks, with one band for each tilt. Partial blockage is what a cell's own ground blocks; cumulative blockage is the most that any ground from the antenna to that cell does.
Where ranges overlap, each cell tells of the site that is blocked least.</source><translation>Kartiert den Anteil eines runden Strahls, von 0 bis 1, den das Gelände abschattet, mit einem Kanal je Höhenwinkel. Die örtliche Abschattung stammt vom Boden der Zelle selbst; die kumulierte ist die größte zwischen Antenne und Zelle.
Wo sich Reichweiten überlappen, gilt je Zelle der am wenigsten abgeschattete Standort.</translation></message>
<message><source>Maps the strongest signal from a set of transmitters: its path loss, its level and which site sends it. The loss is free space plus ITU-R's delta-Bullington diffraction, as in Radio path profile, at the elevation's full resolution.
For a sector antenna, give its azimuth and its horizontal beam width. A mast with three sectors is three points.</source><translation>Kartiert das stärkste Signal einer Gruppe von Sendern: seine Streckendämpfung, seinen Pegel und den sendenden Standort. Die Dämpfung ist Freiraum plus Delta-Bullington-Beugung nach ITU-R, wie beim Funkstreckenprofil, in der vollen Auflösung des Höhenmodells.
Geben Sie für eine Sektorantenne Azimut und horizontale Strahlbreite an. Ein Mast mit drei Sektoren sind drei Punkte.</translation></message>
<message><source>Maps where the terrain blocks this radar's own beams.</source><translation>Kartiert, wo das Gelände die Strahlen dieses Radars abschattet.</translation></message>
<message><source>Marker</source><translation>Markierung</translation></message>
<message><source>Mast height</source><translation>Masthöhe</translation></message>
<message><source>Measured</source><translation>Gemessen</translation></message>
<message><source>Medium</source><translation>Mittel</translation></message>
<message><source>Method and assumptions</source><translation>Methode und Annahmen</translation></message>
<message><source>Metres</source><translation>Meter</translation></message>
<message><source>Metres above ground; 0 where the ground is seen.</source><translation>Meter über Grund; 0, wo der Boden sichtbar ist.</translation></message>
<message><source>Metres above sea level.</source><translation>Meter über dem Meer.</translation></message>
<message><source>Metres to the file's unit.</source><translation>Meter je Einheit der Datei.</translation></message>
<message><source>Metres.</source><translation>Meter.</translation></message>
<message><source>Minutes.</source><translation>Minuten.</translation></message>
<message><source>Missing: pick a layer</source><translation>Fehlt: Layer wählen</translation></message>
<message><source>Model</source><translation>Modell</translation></message>
<message><source>Model file</source><translation>Modelldatei</translation></message>
<message><source>Model results</source><translation>Modellergebnisse</translation></message>
<message><source>Model's unit</source><translation>Einheit des Modells</translation></message>
<message><source>Models</source><translation>Modelle</translation></message>
<message><source>Moment</source><translation>Messgröße</translation></message>
<message><source>Moment of the slice</source><translation>Messgröße des Schnitts</translation></message>
<message><source>More than {limit} pairs of a site and a target in range. Filter the targets.</source><translation>Mehr als {limit} Paare aus Standort und Ziel in Reichweite. Filtern Sie die Ziele.</translation></message>
<message><source>Motion</source><translation>Bewegung</translation></message>
<message><source>Move camera</source><translation>Kamera verschieben</translation></message>
<message><source>Moves the selected camera to where the 3D view is, as an edit to its layer.</source><translation>Verschiebt die gewählte Kamera an den Ort der 3D-Ansicht, als Bearbeitung ihres Layers.</translation></message>
<message><source>Muddy flood</source><translation>Trübes Hochwasser</translation></message>
<message><source>N</source><translation>N</translation></message>
<message><source>NOISE needs a peak power (POWER) for the radar equation.</source><translation>NOISE braucht für die Radargleichung eine Spitzenleistung (POWER).</translation></message>
<message><source>Name</source><translation>Name</translation></message>
<message><source>Name field</source><translation>Namensfeld</translation></message>
<message><source>Named assets</source><translation>Benannte Objekte</translation></message>
<message><source>Named assets reached</source><translation>Erreichte benannte Objekte</translation></message>
<message><source>Names in the folder, with semicolons between them. * stands for any text.</source><translation>Namen im Ordner, durch Semikolons getrennt. * steht für beliebigen Text.</translation></message>
<message><source>Natural Ground in 3D</source><translation>Natürlicher Boden in 3D</translation></message>
<message><source>Natural water</source><translation>Natürliches Wasser</translation></message>
<message><source>Near flakes</source><translation>Nahe Flocken</translation></message>
<message><source>Near its end</source><translation>Kurz vor dem Ende</translation></message>
<message><source>Nearest site</source><translation>Nächster Standort</translation></message>
<message><source>Needs a newer Effects 3D, or another plugin</source><translation>Benötigt ein neueres Effects 3D oder eine weitere Erweiterung</translation></message>
<message><source>Neither rain nor reflectivity is in {band}.</source><translation>{band} enthält weder Regen noch Reflektivität.</translation></message>
<message><source>Nested surfaces</source><translation>Geschachtelte Flächen</translation></message>
<message><source>Network overlap</source><translation>Netzüberlappung</translation></message>
<message><source>New sites must stand in it. Its summits join the candidates.</source><translation>Neue Standorte müssen darin stehen. Seine Gipfel kommen zu den Kandidaten hinzu.</translation></message>
<message><source>Next</source><translation>Nächste</translation></message>
<message><source>No 3D view is open</source><translation>Keine 3D-Ansicht geöffnet</translation></message>
<message><source>No band goes with {band}. Choose a second band or a second raster.</source><translation>Zu {band} passt kein Kanal. Wählen Sie einen zweiten Kanal oder ein zweites Raster.</translation></message>
<message><source>No camera has a usable position and heading.</source><translation>Keine Kamera hat eine brauchbare Position und Ausrichtung.</translation></message>
<message><source>No echo lies on this line.</source><translation>Auf dieser Linie liegt kein Echo.</translation></message>
<message><source>No effects are running</source><translation>Es laufen keine Effekte</translation></message>
<message><source>No entry</source><translation>Sperrzone</translation></message>
<message><source>No ffmpeg that can write {kind} was found, so the film is saved as “{path}”. To get {kind}, install ffmpeg (Windows: winget install Gyan.FFmpeg; macOS: brew install ffmpeg), or choose its file under Settings &gt; Options &gt; Processing &gt; Providers &gt; Effects 3D.</source><translation>Es wurde kein ffmpeg gefunden, das {kind} schreiben kann, daher wird der Film als „{path}“ gespeichert. Für {kind} installieren Sie ffmpeg (Windows: winget install Gyan.FFmpeg; macOS: brew install ffmpeg) oder wählen Sie seine Datei unter Einstellungen &gt; Optionen &gt; Verarbeitung &gt; Datenanbieter &gt; Effects 3D.</translation></message>
<message><source>No field of “{layer}” holds the names of the origins and destinations.</source><translation>Kein Feld von „{layer}“ enthält die Namen der Starts und Ziele.</translation></message>
<message><source>No field of “{layer}” names the gauges of “{series}”: {names}.</source><translation>Kein Feld von „{layer}“ nennt die Pegel von „{series}“: {names}.</translation></message>
<message><source>No file in {folder} is named after a gauge of “{layer}”.</source><translation>Keine Datei in {folder} ist nach einem Pegel von „{layer}“ benannt.</translation></message>
<message><source>No layer has an attribution, or rights in its metadata.</source><translation>Kein Layer hat eine Quellenangabe oder Rechte in seinen Metadaten.</translation></message>
<message><source>No limit</source><translation>Keine Grenze</translation></message>
<message><source>No line of “{layer}” has both ends on “{dem}” and a length of {low} m to {high} km. Check both layers' CRS.</source><translation>Keine Linie von „{layer}“ hat beide Enden auf „{dem}“ und eine Länge von {low} m bis {high} km. Prüfen Sie das KBS beider Layer.</translation></message>
<message><source>No point of “{layer}” stands on “{dem}”. Check both layers' CRS. A site off the elevation counts if it has an antenna altitude and the range to reach it.</source><translation>Kein Punkt von „{layer}“ steht auf „{dem}“. Prüfen Sie das KBS beider Layer. Ein Standort außerhalb des Höhenmodells zählt, wenn er eine Antennenhöhe ü. M. hat und seine Reichweite genügt.</translation></message>
<message><source>No river on the terrain has a stage.</source><translation>Kein Fluss auf dem Gelände hat einen Flussstand.</translation></message>
<message><source>No single failure leaves a new gap.</source><translation>Kein einzelner Ausfall hinterlässt eine neue Lücke.</translation></message>
<message><source>No track is drawn yet. Open a 3D view, with Show Effects in a New 3D View.</source><translation>Es ist noch keine Spur gezeichnet. Öffnen Sie eine 3D-Ansicht mit Effekte in neuer 3D-Ansicht zeigen.</translation></message>
<message><source>No usable source lies on “{dem}”. Check both layers' CRS.</source><translation>Keine brauchbare Quelle liegt auf „{dem}“. Prüfen Sie das KBS beider Layer.</translation></message>
<message><source>Noise power</source><translation>Rauschleistung</translation></message>
<message><source>None</source><translation>Keine</translation></message>
<message><source>None: the ground is flat</source><translation>Keines: Der Boden ist eben</translation></message>
<message><source>Normal map</source><translation>Normalenkarte</translation></message>
<message><source>Normals</source><translation>Normalen</translation></message>
<message><source>North arrow</source><translation>Nordpfeil</translation></message>
<message><source>North is</source><translation>Norden ist</translation></message>
<message><source>North, or the sector's side</source><translation>Norden oder der Sektorrand</translation></message>
<message><source>Not covered</source><translation>Nicht abgedeckt</translation></message>
<message><source>Not reached</source><translation>Nicht erreicht</translation></message>
<message><source>Not seen</source><translation>Nicht gesehen</translation></message>
<message><source>Not set</source><translation>Nicht gesetzt</translation></message>
<message><source>Not shown: the terrain or the water surface has no height at the source.</source><translation>Nicht gezeigt: Gelände oder Wasserfläche haben an der Quelle keine Höhe.</translation></message>
<message><source>Not shown: the water has no level of its own, and the terrain has no height there.</source><translation>Nicht gezeigt: Das Wasser hat keinen eigenen Stand, und das Gelände hat dort keine Höhe.</translation></message>
<message><source>Not shown: the water's level lies below the terrain.</source><translation>Nicht gezeigt: Der Wasserstand liegt unter dem Gelände.</translation></message>
<message><source>Nothing below this angle is seen.</source><translation>Unter diesem Winkel wird nichts gesehen.</translation></message>
<message><source>Nothing found</source><translation>Nichts gefunden</translation></message>
<message><source>Nothing further counts, such as beyond its lamp.</source><translation>Was weiter entfernt ist, zählt nicht, etwa jenseits ihrer Lampe.</translation></message>
<message><source>Nothing is drawn above this altitude.</source><translation>Über dieser Höhe ü. M. wird nichts gezeichnet.</translation></message>
<message><source>Nothing is drawn below the ground.</source><translation>Unter dem Boden wird nichts gezeichnet.</translation></message>
<message><source>Nothing is drawn below this altitude.</source><translation>Unter dieser Höhe ü. M. wird nichts gezeichnet.</translation></message>
<message><source>ODIM HDF5 or CfRadial. Without one, a made-up storm is shown.</source><translation>ODIM HDF5 oder CfRadial. Ohne Datei wird ein erfundenes Gewitter gezeigt.</translation></message>
<message><source>OUTPUT: the report's name must end in .pdf.</source><translation>OUTPUT: Der Name des Berichts muss auf .pdf enden.</translation></message>
<message><source>Object field</source><translation>Objektfeld</translation></message>
<message><source>Observe</source><translation>Beobachten</translation></message>
<message><source>Obstacles</source><translation>Hindernisse</translation></message>
<message><source>Ocean</source><translation>Ozean</translation></message>
<message><source>Of a box, a sphere or the cone's mouth.</source><translation>Eines Quaders, einer Kugel oder der Kegelöffnung.</translation></message>
<message><source>Of a building that states none.</source><translation>Eines Gebäudes ohne eigene Angabe.</translation></message>
<message><source>Of a column or a cone.</source><translation>Einer Säule oder eines Kegels.</translation></message>
<message><source>Of a particle.</source><translation>Eines Partikels.</translation></message>
<message><source>Of a streak.</source><translation>Einer Strömungslinie.</translation></message>
<message><source>Of a wireframe or a hologram.</source><translation>Eines Drahtgitters oder Hologramms.</translation></message>
<message><source>Of deep water.</source><translation>Des tiefen Wassers.</translation></message>
<message><source>Of its front, glTF's +Z, clockwise from true north.</source><translation>Seiner Vorderseite (+Z in glTF), im Uhrzeigersinn ab geografisch Nord.</translation></message>
<message><source>Of one sweep and back, or one turn.</source><translation>Eines Schwenks hin und zurück oder einer Umdrehung.</translation></message>
<message><source>Of the buildings and roads that are reached.</source><translation>Der erreichten Gebäude und Straßen.</translation></message>
<message><source>Of the depth classes and their legend.</source><translation>Der Tiefenklassen und ihrer Legende.</translation></message>
<message><source>Of the effects.</source><translation>Der Effekte.</translation></message>
<message><source>Of the fire at a point. A wide one burns as a ring.</source><translation>Des Feuers an einem Punkt. Ein breites brennt als Ring.</translation></message>
<message><source>Of the fire's head, on level ground in this wind.</source><translation>Der Feuerfront, auf ebenem Boden bei diesem Wind.</translation></message>
<message><source>Of the frustum.</source><translation>Der Sichtpyramide.</translation></message>
<message><source>Of the gradient and the scan, above the ground.</source><translation>Des Verlaufs und der Scanlinie, über dem Boden.</translation></message>
<message><source>Of the outlines and the scan line.</source><translation>Der Umrisse und der Scanlinie.</translation></message>
<message><source>Of the results.</source><translation>Der Ergebnisse.</translation></message>
<message><source>Of the same site, band by band.</source><translation>Desselben Standorts, Kanal für Kanal.</translation></message>
<message><source>Of the streaks, above the ground.</source><translation>Der Strömungslinien, über dem Boden.</translation></message>
<message><source>Of their light.</source><translation>Ihres Lichts.</translation></message>
<message><source>Off</source><translation>Aus</translation></message>
<message><source>Off, nothing flashes. No preset turns it back on.</source><translation>Ausgeschaltet blitzt nichts. Keine Vorlage schaltet es wieder ein.</translation></message>
<message><source>Offset east</source><translation>Versatz Ost</translation></message>
<message><source>Offset north</source><translation>Versatz Nord</translation></message>
<message><source>On a globe, effects are still pictures. They move in a 3D map view.</source><translation>Auf einem Globus sind Effekte Standbilder. Sie bewegen sich in einer 3D-Kartenansicht.</translation></message>
<message><source>On a line that flows both ways.</source><translation>Auf einer Linie, die in beide Richtungen strömt.</translation></message>
<message><source>On a wall within</source><translation>An Wand bis</translation></message>
<message><source>On the ground</source><translation>Auf dem Boden</translation></message>
<message><source>On the ground. From afar, the layer grows so that it stays readable.</source><translation>Auf dem Boden. Aus der Ferne wächst der Layer, damit er lesbar bleibt.</translation></message>
<message><source>On the mast</source><translation>Auf dem Mast</translation></message>
<message><source>On the screen.</source><translation>Am Bildschirm.</translation></message>
<message><source>One sweep</source><translation>Ein Umlauf</translation></message>
<message><source>One that would cover another is left out.</source><translation>Eine, die eine andere verdecken würde, wird weggelassen.</translation></message>
<message><source>Only the first two hide what is behind them.</source><translation>Nur die ersten beiden verdecken, was hinter ihnen liegt.</translation></message>
<message><source>Only the first {seconds} seconds of its video are played.</source><translation>Nur die ersten {seconds} Sekunden des Videos werden abgespielt.</translation></message>
<message><source>Only the last {count} section lines are drawn.</source><translation>Nur die letzten {count} Schnittlinien werden gezeichnet.</translation></message>
<message><source>Only the strikes' first day is played. The temporal controller picks others.</source><translation>Nur der erste Tag der Einschläge wird abgespielt. Andere wählt die Zeitsteuerung.</translation></message>
<message><source>Only these files</source><translation>Nur diese Dateien</translation></message>
<message><source>Opacity</source><translation>Deckkraft</translation></message>
<message><source>Open 3D View</source><translation>3D-Ansicht öffnen</translation></message>
<message><source>Open Weather Radar…</source><translation>Wetterradar öffnen…</translation></message>
<message><source>Open a 3D view first, with Show Effects in a New 3D View.</source><translation>Öffnen Sie zuerst eine 3D-Ansicht, mit „Effekte in neuer 3D-Ansicht zeigen“.</translation></message>
<message><source>Open the Demo</source><translation>Demo öffnen</translation></message>
<message><source>OpenGL 3.3 is not available. Update the graphics driver or, on a machine with no display, run under xvfb-run.</source><translation>OpenGL 3.3 ist nicht verfügbar. Aktualisieren Sie den Grafiktreiber oder starten Sie auf einem Rechner ohne Bildschirm unter xvfb-run.</translation></message>
<message><source>Or clip it.</source><translation>Oder schneiden Sie es zu.</translation></message>
<message><source>Or shorten the duration.</source><translation>Oder verkürzen Sie die Dauer.</translation></message>
<message><source>Or shorten the range.</source><translation>Oder verkürzen Sie die Reichweite.</translation></message>
<message><source>Or take sites that lie closer together.</source><translation>Oder nehmen Sie Standorte, die näher beieinander liegen.</translation></message>
<message><source>Orbit</source><translation>Umkreisen</translation></message>
<message><source>Orbit (°)</source><translation>Umkreisung (°)</translation></message>
<message><source>Origin field</source><translation>Startfeld</translation></message>
<message><source>Origins and destinations</source><translation>Starts und Ziele</translation></message>
<message><source>Other ground</source><translation>Anderer Boden</translation></message>
<message><source>Outlasts any one failure</source><translation>Übersteht jeden einzelnen Ausfall</translation></message>
<message><source>Outline</source><translation>Umriss</translation></message>
<message><source>Outlines</source><translation>Umrisse</translation></message>
<message><source>Outside every beam</source><translation>Außerhalb aller Strahlen</translation></message>
<message><source>Over the ground.</source><translation>Über dem Boden.</translation></message>
<message><source>Overcast</source><translation>Bedeckter Himmel</translation></message>
<message><source>Overlap</source><translation>Überlappung</translation></message>
<message><source>Overlap count</source><translation>Zahl der Überlappungen</translation></message>
<message><source>Overview</source><translation>Überblick</translation></message>
<message><source>PLOT holds the first {shown} of {total} paths. Select the ones that you need.</source><translation>PLOT enthält die ersten {shown} von {total} Strecken. Wählen Sie die benötigten aus.</translation></message>
<message><source>PRIVACY: cameras see into {seen} of the {count} privacy zones.</source><translation>PRIVACY: Kameras sehen in {seen} der {count} Privatzonen.</translation></message>
<message><source>Page</source><translation>Seite</translation></message>
<message><source>Pan</source><translation>Schwenkbereich</translation></message>
<message><source>Panning</source><translation>Schwenkend</translation></message>
<message><source>Paper</source><translation>Papier</translation></message>
<message><source>Paper model</source><translation>Papiermodell</translation></message>
<message><source>Partial blockage</source><translation>Örtliche Abschattung</translation></message>
<message><source>Particles</source><translation>Partikel</translation></message>
<message><source>Particles a second, for each feature.</source><translation>Partikel je Sekunde, je Objekt.</translation></message>
<message><source>Particles alone</source><translation>Nur Partikel</translation></message>
<message><source>Particles that start together, besides the rate.</source><translation>Partikel, die zusätzlich zur Rate gemeinsam starten.</translation></message>
<message><source>Particles, {rate_per_s}</source><translation>Partikel, {rate_per_s}</translation></message>
<message><source>Partly hidden: the river strays from the valley floor, and water cannot climb.</source><translation>Teils verdeckt: Der Fluss verlässt den Talboden, und Wasser kann nicht steigen.</translation></message>
<message><source>Parts of the tracks lie in range where the terrain has no heights.</source><translation>Teile der Spuren liegen in Reichweite, wo das Gelände keine Höhen hat.</translation></message>
<message><source>Passes</source><translation>Durchgänge</translation></message>
<message><source>Path</source><translation>Strecke</translation></message>
<message><source>Path loss</source><translation>Streckendämpfung</translation></message>
<message><source>Path name</source><translation>Streckenname</translation></message>
<message><source>Paths</source><translation>Strecken</translation></message>
<message><source>Pause</source><translation>Pause</translation></message>
<message><source>Pause Effects</source><translation>Effekte anhalten</translation></message>
<message><source>Peak power</source><translation>Spitzenleistung</translation></message>
<message><source>Perceive</source><translation>Wahrnehmen</translation></message>
<message><source>Period</source><translation>Periode</translation></message>
<message><source>Picture</source><translation>Bild</translation></message>
<message><source>Picture height</source><translation>Bildhöhe</translation></message>
<message><source>Picture width</source><translation>Bildbreite</translation></message>
<message><source>Picture: a video needs the program ffmpeg, which was not found.</source><translation>Bild: Ein Video braucht das Programm ffmpeg, das nicht gefunden wurde.</translation></message>
<message><source>Picture: “{path}” is not a video that can be read.</source><translation>Bild: „{path}“ ist kein lesbares Video.</translation></message>
<message><source>Picture…</source><translation>Bild…</translation></message>
<message><source>Pipeline</source><translation>Pipeline</translation></message>
<message><source>Pitch</source><translation>Nickwinkel</translation></message>
<message><source>Pixels a metre</source><translation>Pixel je Meter</translation></message>
<message><source>Pixels a metre.</source><translation>Pixel je Meter.</translation></message>
<message><source>Pixels a metre: by default to detect, observe, recognise and identify.</source><translation>Pixel je Meter: standardmäßig zum Detektieren, Beobachten, Erkennen und Identifizieren.</translation></message>
<message><source>Pixels.</source><translation>Pixel.</translation></message>
<message><source>Place field</source><translation>Ortsfeld</translation></message>
<message><source>Place labels</source><translation>Ortsbeschriftungen</translation></message>
<message><source>Places</source><translation>Orte</translation></message>
<message><source>Plain disc (ignores terrain)</source><translation>Einfache Scheibe (ignoriert das Gelände)</translation></message>
<message><source>Plain flame</source><translation>Einfache Flamme</translation></message>
<message><source>Plain text, at the foot.</source><translation>Reiner Text am unteren Rand.</translation></message>
<message><source>Play</source><translation>Abspielen</translation></message>
<message><source>Playback</source><translation>Wiedergabe</translation></message>
<message><source>Plays the file's animation. Off shows its rest pose.</source><translation>Spielt die Animation der Datei ab. Aus zeigt die Ruhepose.</translation></message>
<message><source>Plot Section</source><translation>Schnitt darstellen</translation></message>
<message><source>Plume length</source><translation>Länge der Fahne</translation></message>
<message><source>Points and lines burn no ground, so they reach nothing.</source><translation>Punkte und Linien verbrennen keinen Boden und erreichen daher nichts.</translation></message>
<message><source>Points at which it strikes, at their own times if they have any.</source><translation>Punkte, an denen es einschlägt, zu ihren eigenen Zeiten, falls sie welche haben.</translation></message>
<message><source>Points or areas that a table's origins and destinations name.</source><translation>Punkte oder Flächen, die die Starts und Ziele einer Tabelle nennen.</translation></message>
<message><source>Points that flash as the sweep crosses them, where the radar sees them. Each is at its Z, or else at the target height.</source><translation>Punkte, die aufblitzen, wenn der Strahl sie überstreicht und das Radar sie sieht. Jeder liegt auf seinem Z, sonst auf Zielhöhe.</translation></message>
<message><source>Points that share it are one track.</source><translation>Punkte mit demselben Wert bilden eine Spur.</translation></message>
<message><source>Points, or a table with coordinates. Their series set the stage between them.</source><translation>Punkte oder eine Tabelle mit Koordinaten. Ihre Messreihen bestimmen den Flussstand dazwischen.</translation></message>
<message><source>Polar plot</source><translation>Polardiagramm</translation></message>
<message><source>Polarisation</source><translation>Polarisation</translation></message>
<message><source>Pool</source><translation>Schwimmbecken</translation></message>
<message><source>Pose</source><translation>Lage</translation></message>
<message><source>Position</source><translation>Position</translation></message>
<message><source>Preparing {layer}</source><translation>{layer} wird vorbereitet</translation></message>
<message><source>Preset</source><translation>Vorlage</translation></message>
<message><source>Preview</source><translation>Vorschau</translation></message>
<message><source>Privacy check</source><translation>Prüfung der Privatzonen</translation></message>
<message><source>Privacy zones</source><translation>Privatzonen</translation></message>
<message><source>Probability of detection</source><translation>Entdeckungswahrscheinlichkeit</translation></message>
<message><source>Probability of false alarm</source><translation>Falschalarmwahrscheinlichkeit</translation></message>
<message><source>Product</source><translation>Produkt</translation></message>
<message><source>Profile</source><translation>Profil</translation></message>
<message><source>Profiles</source><translation>Profile</translation></message>
<message><source>Project wind</source><translation>Wind des Projekts</translation></message>
<message><source>Pulse</source><translation>Puls</translation></message>
<message><source>Pulses</source><translation>Impulse</translation></message>
<message><source>PyOpenGL cannot be loaded ({error}). Install the plugin from its zip.</source><translation>PyOpenGL lässt sich nicht laden ({error}). Installieren Sie die Erweiterung aus ihrer ZIP-Datei.</translation></message>
<message><source>QGIS did not start its 3D engine.</source><translation>QGIS hat seine 3D-Engine nicht gestartet.</translation></message>
<message><source>QGIS has not indexed “{layer}” yet. Wait for it, or convert it to COPC.</source><translation>QGIS hat „{layer}“ noch nicht indiziert. Warten Sie darauf oder wandeln Sie ihn in COPC um.</translation></message>
<message><source>QGIS layer style file (*.qml)</source><translation>QGIS-Layerstildatei (*.qml)</translation></message>
<message><source>QGIS lays maps on “{layer}” only in a Mercator CRS, such as EPSG:3857.</source><translation>QGIS legt Karten nur in einem Mercator-KBS wie EPSG:3857 auf „{layer}“.</translation></message>
<message><source>QGIS's scene</source><translation>Szene von QGIS</translation></message>
<message><source>Quality</source><translation>Qualität</translation></message>
<message><source>Quality and Diagnostics</source><translation>Qualität und Diagnose</translation></message>
<message><source>RANGE: the longest is {range} m, which is less than a cell of “{dem}” ({cell} m). Ranges are in metres. For a field in km, multiply it by 1000.</source><translation>RANGE: Die größte Reichweite beträgt {range} m, weniger als eine Zelle von „{dem}“ ({cell} m). Reichweiten gelten in Metern. Multiplizieren Sie ein Feld in km mit 1000.</translation></message>
<message><source>Radar</source><translation>Radar</translation></message>
<message><source>Radar Echoes</source><translation>Radarechos</translation></message>
<message><source>Radar coverage</source><translation>Radarabdeckung</translation></message>
<message><source>Radar equation</source><translation>Radargleichung</translation></message>
<message><source>Radar file or folder</source><translation>Radardatei oder Ordner</translation></message>
<message><source>Radar files</source><translation>Radardateien</translation></message>
<message><source>Radar map</source><translation>Radarkarte</translation></message>
<message><source>Radar sites</source><translation>Radarstandorte</translation></message>
<message><source>Radial velocity</source><translation>Radialgeschwindigkeit</translation></message>
<message><source>Radiative power</source><translation>Strahlungsleistung</translation></message>
<message><source>Radio</source><translation>Funk</translation></message>
<message><source>Radio path profile</source><translation>Funkstreckenprofil</translation></message>
<message><source>Radio paths</source><translation>Funkstrecken</translation></message>
<message><source>Radio signal coverage</source><translation>Funkversorgung</translation></message>
<message><source>Radius</source><translation>Radius</translation></message>
<message><source>Radius on screen</source><translation>Radius am Bildschirm</translation></message>
<message><source>Rain</source><translation>Regen</translation></message>
<message><source>Rain and snow</source><translation>Regen und Schnee</translation></message>
<message><source>Rain follows Z = 200 R^1.6 on the lowest sweep.</source><translation>Der Regen folgt Z = 200 R^1.6 im untersten Umlauf.</translation></message>
<message><source>Rain rate</source><translation>Regenrate</translation></message>
<message><source>Rain {0:.3g} mm/h</source><translation>Regen {0:.3g} mm/h</translation></message>
<message><source>Rain {rain_mm_h}</source><translation>Regen {rain_mm_h}</translation></message>
<message><source>Raise by</source><translation>Anheben um</translation></message>
<message><source>Raise footprints</source><translation>Grundrisse hochziehen</translation></message>
<message><source>Ramp</source><translation>Farbverlauf</translation></message>
<message><source>Range</source><translation>Reichweite</translation></message>
<message><source>Range is given</source><translation>Reichweite ist vorgegeben</translation></message>
<message><source>Range rings</source><translation>Entfernungsringe</translation></message>
<message><source>Raster</source><translation>Raster</translation></message>
<message><source>Raster band</source><translation>Rasterkanal</translation></message>
<message><source>Raster holds</source><translation>Raster enthält</translation></message>
<message><source>Raster unit</source><translation>Rastereinheit</translation></message>
<message><source>Rate</source><translation>Rate</translation></message>
<message><source>Reach</source><translation>Ausbreitung</translation></message>
<message><source>Reached</source><translation>Erreicht</translation></message>
<message><source>Reached (UTC)</source><translation>Erreicht (UTC)</translation></message>
<message><source>Reached colour</source><translation>Farbe für Erreichtes</translation></message>
<message><source>Read its whole folder</source><translation>Ganzen Ordner lesen</translation></message>
<message><source>Readings</source><translation>Messwerte</translation></message>
<message><source>Realistic</source><translation>Realistisch</translation></message>
<message><source>Received level</source><translation>Empfangspegel</translation></message>
<message><source>Receiver's gain</source><translation>Gewinn des Empfängers</translation></message>
<message><source>Receiver's height</source><translation>Höhe des Empfängers</translation></message>
<message><source>Recognise</source><translation>Erkennen</translation></message>
<message><source>Red faces east on the map, green north, and blue up.</source><translation>Rot zeigt auf der Karte nach Osten, Grün nach Norden, Blau nach oben.</translation></message>
<message><source>Redrawn</source><translation>Neu gezeichnet</translation></message>
<message><source>Reflectivity</source><translation>Reflektivität</translation></message>
<message><source>Relief</source><translation>Relief</translation></message>
<message><source>Remove</source><translation>Entfernen</translation></message>
<message><source>Render 3D picture</source><translation>3D-Bild erzeugen</translation></message>
<message><source>Render 3D video</source><translation>3D-Video erzeugen</translation></message>
<message><source>Replace View</source><translation>Ansicht ersetzen</translation></message>
<message><source>Replaces the colour. It runs from 0 to the largest magnitude.</source><translation>Ersetzt die Farbe. Er reicht von 0 bis zum größten Betrag.</translation></message>
<message><source>Replaces the colour. It runs from 0 to the largest volume, or else speed.</source><translation>Ersetzt die Farbe. Er reicht von 0 bis zur größten Menge, sonst Geschwindigkeit.</translation></message>
<message><source>Replaces the size in metres.</source><translation>Ersetzt die Größe in Metern.</translation></message>
<message><source>Replaces the two colours: a QGIS ramp, or colours parted by semicolons.</source><translation>Ersetzt die beiden Farben: ein QGIS-Farbverlauf oder Farben mit Semikolon dazwischen.</translation></message>
<message><source>Replaces the width on screen.</source><translation>Ersetzt die Breite am Bildschirm.</translation></message>
<message><source>Replay in a loop</source><translation>In Schleife abspielen</translation></message>
<message><source>Report</source><translation>Bericht</translation></message>
<message><source>Report time</source><translation>Meldezeit</translation></message>
<message><source>Resolution</source><translation>Auflösung</translation></message>
<message><source>Restart Effects</source><translation>Effekte neu starten</translation></message>
<message><source>Reused</source><translation>Wiederverwendet</translation></message>
<message><source>Right side down.</source><translation>Rechte Seite nach unten.</translation></message>
<message><source>Ripple size</source><translation>Kräuselgröße</translation></message>
<message><source>Ripple speed</source><translation>Kräuseltempo</translation></message>
<message><source>Ripples</source><translation>Wellenringe</translation></message>
<message><source>Rise above normal flow</source><translation>Anstieg über Normalabfluss</translation></message>
<message><source>Rising air. Flakes fall at 1 m/s, so more than that lifts them.</source><translation>Aufsteigende Luft. Flocken fallen mit 1 m/s, mehr als das hebt sie.</translation></message>
<message><source>Rising bands</source><translation>Steigende Bänder</translation></message>
<message><source>River</source><translation>Fluss</translation></message>
<message><source>River width</source><translation>Flussbreite</translation></message>
<message><source>Roads</source><translation>Straßen</translation></message>
<message><source>Roads reached</source><translation>Erreichte Straßen</translation></message>
<message><source>Roll</source><translation>Rollwinkel</translation></message>
<message><source>Route</source><translation>Route</translation></message>
<message><source>Rows of a temporal layer that share its value, or else their geometry, are interpolated.</source><translation>Zeilen eines zeitlichen Layers mit gleichem Wert, sonst mit gleicher Geometrie, werden interpoliert.</translation></message>
<message><source>Rows of temporal targets that share its value are one moving object. Without one, a field such as mmsi or icao24 is used.</source><translation>Zeilen zeitlicher Ziele mit demselben Wert sind ein bewegtes Objekt. Ohne Angabe gilt ein Feld wie mmsi oder icao24.</translation></message>
<message><source>Run This Code</source><translation>Diesen Code ausführen</translation></message>
<message><source>Run the Project's Shaders</source><translation>Shader des Projekts ausführen</translation></message>
<message><source>Running stripes</source><translation>Laufende Streifen</translation></message>
<message><source>Running totals</source><translation>Laufende Summen</translation></message>
<message><source>S</source><translation>S</translation></message>
<message><source>SHARE: {wanted}% is not reached. The best sites found cover {covered}%.</source><translation>SHARE: {wanted} % werden nicht erreicht. Die besten gefundenen Standorte decken {covered} % ab.</translation></message>
<message><source>SUPERSAMPLING: a side would exceed {most} pixels.</source><translation>SUPERSAMPLING: Eine Seite hätte mehr als {most} Pixel.</translation></message>
<message><source>Save Picture…</source><translation>Bild speichern…</translation></message>
<message><source>Save Style</source><translation>Stil speichern</translation></message>
<message><source>Save Style…</source><translation>Stil speichern…</translation></message>
<message><source>Scale</source><translation>Maßstab</translation></message>
<message><source>Scan</source><translation>Abtastung</translation></message>
<message><source>Scan period</source><translation>Abtastperiode</translation></message>
<message><source>Screening angle (°)</source><translation>Abschattungswinkel (°)</translation></message>
<message><source>Scrutinise</source><translation>Genau prüfen</translation></message>
<message><source>Sea level</source><translation>Meeresspiegel</translation></message>
<message><source>Searchlight</source><translation>Suchscheinwerfer</translation></message>
<message><source>Second band</source><translation>Zweiter Kanal</translation></message>
<message><source>Second raster</source><translation>Zweites Raster</translation></message>
<message><source>Second sweep</source><translation>Zweiter Strahl</translation></message>
<message><source>Seconds</source><translation>Sekunden</translation></message>
<message><source>Section</source><translation>Schnitt</translation></message>
<message><source>Section lines</source><translation>Schnittlinien</translation></message>
<message><source>Sector</source><translation>Sektor</translation></message>
<message><source>Sector from</source><translation>Sektor von</translation></message>
<message><source>Sector search, 310° to 50°</source><translation>Sektorsuche, 310° bis 50°</translation></message>
<message><source>Sector to</source><translation>Sektor bis</translation></message>
<message><source>Seen</source><translation>Gesehen</translation></message>
<message><source>Seen and hidden parts</source><translation>Gesehene und verdeckte Teile</translation></message>
<message><source>Seen at {target_m} above ground</source><translation>Sichtbar in {target_m} über Grund</translation></message>
<message><source>Seen at {target_m} above sea level</source><translation>Sichtbar in {target_m} über dem Meer</translation></message>
<message><source>Seen from 1,000 m up</source><translation>Sichtbar ab 1.000 m</translation></message>
<message><source>Seen from 100 m up</source><translation>Sichtbar ab 100 m</translation></message>
<message><source>Seen from 3,000 m up</source><translation>Sichtbar ab 3.000 m</translation></message>
<message><source>Seen from 30 m up</source><translation>Sichtbar ab 30 m</translation></message>
<message><source>Seen from 300 m up</source><translation>Sichtbar ab 300 m</translation></message>
<message><source>Seen only higher</source><translation>Erst höher sichtbar</translation></message>
<message><source>Select the one camera that is to move.</source><translation>Wählen Sie genau die Kamera, die verschoben werden soll.</translation></message>
<message><source>Selects and shows the next camera.</source><translation>Wählt und zeigt die nächste Kamera.</translation></message>
<message><source>Sensitivity</source><translation>Empfindlichkeit</translation></message>
<message><source>Sensor width</source><translation>Sensorbreite</translation></message>
<message><source>Series</source><translation>Messreihe</translation></message>
<message><source>Series and Series file are both set. Clear one of them.</source><translation>Messreihe und Messreihendatei sind beide gesetzt. Leeren Sie eines davon.</translation></message>
<message><source>Series file</source><translation>Messreihendatei</translation></message>
<message><source>Series folder</source><translation>Messreihenordner</translation></message>
<message><source>Set Up Scene</source><translation>Szene einrichten</translation></message>
<message><source>Set it if the buildings do not stand on the terrain.</source><translation>Setzen Sie sie, wenn die Gebäude nicht auf dem Gelände stehen.</translation></message>
<message><source>Set it to compare layers, or times, at one scale.</source><translation>Setzen Sie ihn, um Layer oder Zeiten in einem Maßstab zu vergleichen.</translation></message>
<message><source>Set up terrain, sky and sun, and show the effect in 3D?</source><translation>Gelände, Himmel und Sonne einrichten und den Effekt in 3D zeigen?</translation></message>
<message><source>Shader</source><translation>Shader</translation></message>
<message><source>Shallow colour</source><translation>Farbe (flach)</translation></message>
<message><source>Shallow water</source><translation>Flaches Wasser</translation></message>
<message><source>Shape</source><translation>Form</translation></message>
<message><source>Share</source><translation>Anteil</translation></message>
<message><source>Share covered (%)</source><translation>Abgedeckter Anteil (%)</translation></message>
<message><source>Share covered in each zone</source><translation>Abgedeckter Anteil je Zone</translation></message>
<message><source>Share of snow</source><translation>Schneeanteil</translation></message>
<message><source>Shield</source><translation>Schild</translation></message>
<message><source>Ship</source><translation>Schiff</translation></message>
<message><source>Ships</source><translation>Schiffe</translation></message>
<message><source>Show Effects in a New 3D View</source><translation>Effekte in neuer 3D-Ansicht zeigen</translation></message>
<message><source>Show above</source><translation>Zeigen über</translation></message>
<message><source>Show as</source><translation>Zeigen als</translation></message>
<message><source>Show below</source><translation>Zeigen unter</translation></message>
<message><source>Showers</source><translation>Schauer</translation></message>
<message><source>Shows the last section as a plot.</source><translation>Zeigt den letzten Schnitt als Diagramm.</translation></message>
<message><source>Shows the selected camera's view.</source><translation>Zeigt den Blick der gewählten Kamera.</translation></message>
<message><source>Simple</source><translation>Einfach</translation></message>
<message><source>Simple is the cheap choice for many polygons.</source><translation>Einfach ist die sparsame Wahl für viele Polygone.</translation></message>
<message><source>Simple surface</source><translation>Einfache Oberfläche</translation></message>
<message><source>Site</source><translation>Standort</translation></message>
<message><source>Site name</source><translation>Standortname</translation></message>
<message><source>Sites</source><translation>Standorte</translation></message>
<message><source>Sites that are left out: {count}. The last page says why.</source><translation>Ausgelassene Standorte: {count}. Die letzte Seite nennt den Grund.</translation></message>
<message><source>Sites that must see a place</source><translation>Standorte, die einen Ort sehen müssen</translation></message>
<message><source>Sites to choose</source><translation>Zahl der Standorte</translation></message>
<message><source>Size</source><translation>Größe</translation></message>
<message><source>Size on screen</source><translation>Bildschirmgröße</translation></message>
<message><source>Sky</source><translation>Himmel</translation></message>
<message><source>Sleet</source><translation>Schneeregen</translation></message>
<message><source>Smoke</source><translation>Rauch</translation></message>
<message><source>Smoke colour</source><translation>Rauchfarbe</translation></message>
<message><source>Smoke is lit by the sun, and sparks trail.</source><translation>Rauch wird von der Sonne beleuchtet, Funken ziehen Spuren.</translation></message>
<message><source>Smooths edges.</source><translation>Glättet Kanten.</translation></message>
<message><source>Snow</source><translation>Schnee</translation></message>
<message><source>Snow cover</source><translation>Schneedecke</translation></message>
<message><source>Snow lies above this height in the terrain's datum.</source><translation>Schnee liegt über dieser Höhe im Bezugssystem des Geländes.</translation></message>
<message><source>Snow line</source><translation>Schneegrenze</translation></message>
<message><source>Snow {0:.3g} mm/h</source><translation>Schnee {0:.3g} mm/h</translation></message>
<message><source>Snow {snow_mm_h}</source><translation>Schnee {snow_mm_h}</translation></message>
<message><source>Snowfall</source><translation>Schneefall</translation></message>
<message><source>Snowflakes</source><translation>Schneeflocken</translation></message>
<message><source>Snowing for</source><translation>Schneit seit</translation></message>
<message><source>So many even times, and that of each gauge's highest reading.</source><translation>So viele gleichmäßige Zeitpunkte, dazu der des höchsten Werts jedes Pegels.</translation></message>
<message><source>Soft dot</source><translation>Weicher Punkt</translation></message>
<message><source>Soft edge</source><translation>Weicher Rand</translation></message>
<message><source>Software</source><translation>Software</translation></message>
<message><source>Some cells lie behind a void in “{dem}”, so the sites may cover less. The Uncertain output of Radar coverage maps them.</source><translation>Einige Zellen liegen hinter einer Datenlücke in „{dem}“, sodass die Standorte weniger abdecken können. Die Ausgabe Unsicher der Radarabdeckung zeigt sie.</translation></message>
<message><source>Some lines of sight cross a void in “{dem}”, which hides nothing.</source><translation>Einige Sichtlinien kreuzen eine Lücke in „{dem}“, die nichts verdeckt.</translation></message>
<message><source>Some shadows are missing. {cause}</source><translation>Einige Schatten fehlen. {cause}</translation></message>
<message><source>Source</source><translation>Quelle</translation></message>
<message><source>Source layer</source><translation>Quelllayer</translation></message>
<message><source>Source layer missing</source><translation>Quelllayer fehlt</translation></message>
<message><source>Source layers</source><translation>Quelllayer</translation></message>
<message><source>Sources</source><translation>Quellen</translation></message>
<message><source>Spacing</source><translation>Abstand</translation></message>
<message><source>Spark or drop</source><translation>Funke oder Tropfen</translation></message>
<message><source>Sparks</source><translation>Funken</translation></message>
<message><source>Sparks that fly from the flames.</source><translation>Funken, die aus den Flammen fliegen.</translation></message>
<message><source>Specific differential phase</source><translation>Spezifische differentielle Phase</translation></message>
<message><source>Spectrum width</source><translation>Spektrale Breite</translation></message>
<message><source>Specular</source><translation>Glanz</translation></message>
<message><source>Specular colour</source><translation>Glanzfarbe</translation></message>
<message><source>Specular sharpness</source><translation>Glanzschärfe</translation></message>
<message><source>Speed</source><translation>Geschwindigkeit</translation></message>
<message><source>Speed and direction</source><translation>Geschwindigkeit und Richtung</translation></message>
<message><source>Sphere</source><translation>Kugel</translation></message>
<message><source>Spot width</source><translation>Herdbreite</translation></message>
<message><source>Spread rate</source><translation>Ausbreitungsgeschwindigkeit</translation></message>
<message><source>Sprite</source><translation>Partikelbild</translation></message>
<message><source>Stage</source><translation>Flussstand</translation></message>
<message><source>Standing still</source><translation>Steht still</translation></message>
<message><source>Start colour</source><translation>Startfarbe</translation></message>
<message><source>Start of the scale</source><translation>Beginn der Skala</translation></message>
<message><source>Start scale</source><translation>Startgröße</translation></message>
<message><source>Starting bearing</source><translation>Anfangsrichtung</translation></message>
<message><source>Station radius</source><translation>Stationsradius</translation></message>
<message><source>Stations</source><translation>Stationen</translation></message>
<message><source>Steady</source><translation>Konstant</translation></message>
<message><source>Steam</source><translation>Dampf</translation></message>
<message><source>Steps</source><translation>Schritte</translation></message>
<message><source>Still</source><translation>Unbewegt</translation></message>
<message><source>Still covered</source><translation>Noch abgedeckt</translation></message>
<message><source>Still water</source><translation>Stehendes Wasser</translation></message>
<message><source>Stop Following</source><translation>Nicht mehr folgen</translation></message>
<message><source>Stop at a share of</source><translation>Aufhören bei einem Anteil von</translation></message>
<message><source>Storey height</source><translation>Geschosshöhe</translation></message>
<message><source>Storm cell</source><translation>Gewitterzelle</translation></message>
<message><source>Storyboard</source><translation>Storyboard</translation></message>
<message><source>Storyboard…</source><translation>Storyboard…</translation></message>
<message><source>Streaks</source><translation>Strömungslinien</translation></message>
<message><source>Street level</source><translation>Straßenhöhe</translation></message>
<message><source>Strikes</source><translation>Einschläge</translation></message>
<message><source>Study area</source><translation>Untersuchungsgebiet</translation></message>
<message><source>Style</source><translation>Stil</translation></message>
<message><source>Stylised look</source><translation>Stilisiertes Aussehen</translation></message>
<message><source>Subtitle</source><translation>Untertitel</translation></message>
<message><source>Such as schools and pumps. The table and the report say when each is reached.</source><translation>Etwa Schulen und Pumpwerke. Tabelle und Bericht nennen, wann jedes erreicht wird.</translation></message>
<message><source>Such as the client and the author.</source><translation>Etwa Auftraggeber und Verfasser.</translation></message>
<message><source>Summits to try</source><translation>Zu prüfende Gipfel</translation></message>
<message><source>Sun and sky</source><translation>Sonne und Himmel</translation></message>
<message><source>Sun, Sky and Wind</source><translation>Sonne, Himmel und Wind</translation></message>
<message><source>Sun, Sky and Wind…</source><translation>Sonne, Himmel und Wind…</translation></message>
<message><source>Sunlight</source><translation>Sonnenlicht</translation></message>
<message><source>Supersampling</source><translation>Überabtastung</translation></message>
<message><source>Surface</source><translation>Oberfläche</translation></message>
<message><source>Surfaces at</source><translation>Flächen bei</translation></message>
<message><source>Sweep</source><translation>Radarstrahl</translation></message>
<message><source>Swerling 1: many scatterers, from scan to scan</source><translation>Swerling 1: viele Streuer, von Umlauf zu Umlauf</translation></message>
<message><source>Swerling 2: many scatterers, from pulse to pulse</source><translation>Swerling 2: viele Streuer, von Impuls zu Impuls</translation></message>
<message><source>Swerling 3: one main scatterer, from scan to scan</source><translation>Swerling 3: ein Hauptstreuer, von Umlauf zu Umlauf</translation></message>
<message><source>Swerling 4: one main scatterer, from pulse to pulse</source><translation>Swerling 4: ein Hauptstreuer, von Impuls zu Impuls</translation></message>
<message><source>Swirl</source><translation>Wirbel</translation></message>
<message><source>Switch off 3D pictures to do without them.</source><translation>Schalten Sie 3D-Bilder aus, um ohne sie auszukommen.</translation></message>
<message><source>Switch on the Processing plugin to export.</source><translation>Schalten Sie zum Exportieren die Erweiterung Verarbeitung ein.</translation></message>
<message><source>Switch on the Processing plugin to run this.</source><translation>Schalten Sie dafür die Erweiterung Verarbeitung ein.</translation></message>
<message><source>TIMES: {times} sites must see a place, but only {count} can be chosen.</source><translation>TIMES: {times} Standorte müssen einen Ort sehen, aber nur {count} können gewählt werden.</translation></message>
<message><source>TRACKS: over {limit} km of track lie near the sensors. Filter the layer.</source><translation>TRACKS: Über {limit} km Spur liegen nahe den Sensoren. Filtern Sie den Layer.</translation></message>
<message><source>Take the View</source><translation>Blick übernehmen</translation></message>
<message><source>Takes all the files in the folder of the chosen file.</source><translation>Nimmt alle Dateien im Ordner der gewählten Datei.</translation></message>
<message><source>Target</source><translation>Ziel</translation></message>
<message><source>Target above</source><translation>Ziel über</translation></message>
<message><source>Target height</source><translation>Zielhöhe</translation></message>
<message><source>Target name field</source><translation>Namensfeld der Ziele</translation></message>
<message><source>Target's echo</source><translation>Echo des Ziels</translation></message>
<message><source>Targets</source><translation>Ziele</translation></message>
<message><source>Terrain</source><translation>Gelände</translation></message>
<message><source>Terrain and data</source><translation>Gelände und Daten</translation></message>
<message><source>Tests the geodesic from each line's first vertex to its last. Each line keeps its fields, and gains its least clearance, that as a share of the first Fresnel zone, the first mast that clears 60% of the zone (mast_needed_m) or just gives sight (mast_sight_m), and its free-space and diffraction loss.
Diffraction is by ITU-R's delta-Bullington method. A void on the way is bridged by a straight line, and the path is marked uncertain.</source><translation>Prüft die Geodäte vom ersten bis zum letzten Stützpunkt jeder Linie. Jede Linie behält ihre Felder und erhält ihren kleinsten Freiraum, diesen als Anteil der ersten Fresnelzone, den ersten Mast, der 60 % der Zone freihält (mast_needed_m) oder gerade Sicht gibt (mast_sight_m), sowie ihre Freiraum- und Beugungsdämpfung.
Die Beugung folgt dem Delta-Bullington-Verfahren der ITU-R. Eine Lücke auf dem Weg wird gerade überbrückt, und die Strecke gilt als unsicher.</translation></message>
<message><source>Textured</source><translation>Texturiert</translation></message>
<message><source>The 2025 levels</source><translation>Die Stufen von 2025</translation></message>
<message><source>The 3D scene did not finish loading in {seconds} seconds.</source><translation>Die 3D-Szene war nach {seconds} Sekunden nicht fertig geladen.</translation></message>
<message><source>The 3D view of QGIS {version} is built in a way that this release does not know (no {part} found). Update the plugin, or use QGIS 3.40 or 3.44.</source><translation>Die 3D-Ansicht von QGIS {version} ist anders aufgebaut, als diese Version es kennt ({part} nicht gefunden). Aktualisieren Sie die Erweiterung oder nutzen Sie QGIS 3.40 oder 3.44.</translation></message>
<message><source>The 3D view “{name}” has no animation.</source><translation>Die 3D-Ansicht „{name}“ hat keine Animation.</translation></message>
<message><source>The amounts in {band} are in {unit}, over a time that it does not give.</source><translation>Die Mengen in {band} liegen in {unit} vor, für einen Zeitraum, der nicht genannt ist.</translation></message>
<message><source>The angle between rows of the table.</source><translation>Der Winkel zwischen den Zeilen der Tabelle.</translation></message>
<message><source>The angle between the volume's grid lines; 0 for none.</source><translation>Der Winkel zwischen den Gitterlinien des Volumens; 0 für keine.</translation></message>
<message><source>The angle over which the trail fades.</source><translation>Der Winkel, über den der Schweif verblasst.</translation></message>
<message><source>The angle swept: 360° for a dome, or else 120°.</source><translation>Der überstrichene Winkel: 360° bei einer Dome-Kamera, sonst 120°.</translation></message>
<message><source>The antenna lies inside a building.</source><translation>Die Antenne liegt in einem Gebäude.</translation></message>
<message><source>The antenna's altitude lies below the terrain, so it sees next to nothing.</source><translation>Die Antenne liegt unter dem Gelände und sieht daher fast nichts.</translation></message>
<message><source>The antenna's height above sea level. Where set, it replaces the mast height.</source><translation>Die Höhe der Antenne über dem Meer. Wenn gesetzt, ersetzt sie die Masthöhe.</translation></message>
<message><source>The antenna's height above the ground.</source><translation>Die Höhe der Antenne über dem Boden.</translation></message>
<message><source>The areas and buildings that no camera should see.</source><translation>Die Flächen und Gebäude, die keine Kamera sehen soll.</translation></message>
<message><source>The areas that should be covered.</source><translation>Die Flächen, die abgedeckt sein sollen.</translation></message>
<message><source>The axis's angle above the horizon; 90 is up.</source><translation>Der Winkel der Achse über dem Horizont; 90 ist senkrecht nach oben.</translation></message>
<message><source>The band that holds the arrival times.</source><translation>Der Kanal mit den Ankunftszeiten.</translation></message>
<message><source>The band that holds the rain.</source><translation>Der Kanal, der den Regen enthält.</translation></message>
<message><source>The band with u, or the speed.</source><translation>Der Kanal mit u oder der Geschwindigkeit.</translation></message>
<message><source>The band with v, or the direction.</source><translation>Der Kanal mit v oder der Richtung.</translation></message>
<message><source>The bands (DORI)</source><translation>Die Stufen (DORI)</translation></message>
<message><source>The bands of “{layer}” have no times, so only one shows. Give each a range in the layer's temporal properties.</source><translation>Die Kanäle von „{layer}“ haben keine Zeiten, daher erscheint nur einer. Geben Sie jedem in den zeitlichen Eigenschaften des Layers einen Zeitraum.</translation></message>
<message><source>The bearing at which it ends, clockwise. Equal bearings give the whole circle.</source><translation>Die Richtung, in der er im Uhrzeigersinn endet. Gleiche Richtungen ergeben den Vollkreis.</translation></message>
<message><source>The burnt ground is that of the fire's perimeters or arrival times. Between two perimeters, the front moves evenly.</source><translation>Der verbrannte Boden ist der der Umrisse oder Ankunftszeiten des Feuers. Zwischen zwei Umrissen rückt die Front gleichmäßig vor.</translation></message>
<message><source>The camera follows the next track.</source><translation>Die Kamera folgt der nächsten Spur.</translation></message>
<message><source>The camera follows the track that you have clicked, or else the longest.</source><translation>Die Kamera folgt der angeklickten Spur, sonst der längsten.</translation></message>
<message><source>The cameras that reach the lowest band.</source><translation>Die Kameras, die die niedrigste Stufe erreichen.</translation></message>
<message><source>The check found a fault. Please copy this report into a bug report.</source><translation>Die Prüfung hat einen Fehler gefunden. Bitte kopieren Sie diesen Bericht in eine Fehlermeldung.</translation></message>
<message><source>The check was canceled.</source><translation>Die Prüfung wurde abgebrochen.</translation></message>
<message><source>The colour of deep water, and the colour and opacity of a simple surface.</source><translation>Die Farbe tiefen Wassers sowie Farbe und Deckkraft einer einfachen Oberfläche.</translation></message>
<message><source>The colour of shallow water.</source><translation>Die Farbe flachen Wassers.</translation></message>
<message><source>The colour of sunlit fog and cloud.</source><translation>Die Farbe von Nebel und Wolken in der Sonne.</translation></message>
<message><source>The colour of the sweep and the rings.</source><translation>Die Farbe des Strahls und der Ringe.</translation></message>
<message><source>The colours of the scale.</source><translation>Die Farben der Skala.</translation></message>
<message><source>The cumulative blockage at full range, for each site, tilt and degree.</source><translation>Die kumulierte Abschattung bei voller Reichweite, je Standort, Höhenwinkel und Grad.</translation></message>
<message><source>The detail of waves, cloud, rain and smoke in 3D views. Exports use the highest.</source><translation>Der Detailgrad von Wellen, Wolken, Regen und Rauch in 3D-Ansichten. Exporte nutzen den höchsten.</translation></message>
<message><source>The distance at which contrast falls to 5%. Set it for fog. Stations report 0 for anything under 50 m, so 0 is drawn as 25 m.</source><translation>Die Entfernung, in der der Kontrast auf 5 % fällt. Setzen Sie sie für Nebel. Stationen melden 0 für alles unter 50 m; 0 wird daher als 25 m gezeichnet.</translation></message>
<message><source>The echo top at {dbz} dBZ is {height} km above sea level.</source><translation>Die Echo-Obergrenze bei {dbz} dBZ liegt {height} km über dem Meer.</translation></message>
<message><source>The effect could not be built: {error}</source><translation>Der Effekt konnte nicht erstellt werden: {error}</translation></message>
<message><source>The effect “{layer}” is incomplete. {cause}</source><translation>Der Effekt „{layer}“ ist unvollständig. {cause}</translation></message>
<message><source>The effect “{layer}” is missing from the picture. {cause}</source><translation>Der Effekt „{layer}“ fehlt im Bild. {cause}</translation></message>
<message><source>The effect, with a link to its source.</source><translation>Der Effekt, mit einem Verweis auf seine Quelle.</translation></message>
<message><source>The effective earth, in true radii: 4/3 for standard refraction, 1 for none.</source><translation>Der wirksame Erdradius, in wahren Radien: 4/3 für Standardrefraktion, 1 für keine.</translation></message>
<message><source>The elevation lies beyond the range of every site.</source><translation>Das Höhenmodell liegt außer Reichweite aller Standorte.</translation></message>
<message><source>The eye and the target must differ, and have three numbers each.</source><translation>Auge und Ziel müssen verschieden sein und je drei Zahlen haben.</translation></message>
<message><source>The feature id of the site that sees lowest.</source><translation>Die Objektkennung des Standorts, der am tiefsten sieht.</translation></message>
<message><source>The feature id of the strongest site.</source><translation>Die Objekt-ID des stärksten Standorts.</translation></message>
<message><source>The features</source><translation>Die Objekte</translation></message>
<message><source>The fewest sites that cover this much are chosen.</source><translation>Es werden die wenigsten Standorte gewählt, die so viel abdecken.</translation></message>
<message><source>The field that names each site. Without one, a field such as “name” is taken.</source><translation>Das Feld, das jeden Standort benennt. Ohne Angabe wird ein Feld wie „name“ genommen.</translation></message>
<message><source>The field that tells the series' gauges apart.</source><translation>Das Feld, das die Pegel der Messreihe unterscheidet.</translation></message>
<message><source>The figures are for the one state that the effect shows.</source><translation>Die Zahlen gelten für den einen Zustand, den der Effekt zeigt.</translation></message>
<message><source>The file of “{layer}” mixes kinds of line ends, so QGIS leaves out some of its rows. Save it again with one kind.</source><translation>Die Datei von „{layer}“ mischt verschiedene Zeilenenden, daher lässt QGIS einige ihrer Zeilen aus. Speichern Sie sie mit einheitlichen Zeilenenden neu.</translation></message>
<message><source>The files are from {count} radars, and one layer shows at most {limit}.</source><translation>Die Dateien stammen von {count} Radaren, ein Layer zeigt höchstens {limit}.</translation></message>
<message><source>The files must be on one drive.</source><translation>Die Dateien müssen auf einem Laufwerk liegen.</translation></message>
<message><source>The files of {name} give no beam width, so {width}° is taken.</source><translation>Die Dateien von {name} nennen keine Strahlbreite, daher gilt {width}°.</translation></message>
<message><source>The first</source><translation>Der erste</translation></message>
<message><source>The first comes as the emission starts.</source><translation>Der erste kommt zu Beginn des Ausstoßes.</translation></message>
<message><source>The first is flown along.</source><translation>Die erste wird abgeflogen.</translation></message>
<message><source>The flood shows the rise above normal flow; see Readings.</source><translation>Das Hochwasser zeigt den Anstieg über Normalabfluss; siehe Messwerte.</translation></message>
<message><source>The flood stops at its reach.</source><translation>Das Hochwasser endet an seiner Ausbreitung.</translation></message>
<message><source>The flooded ground as polygons.</source><translation>Der überflutete Boden als Polygone.</translation></message>
<message><source>The freezing level</source><translation>Die Nullgradgrenze</translation></message>
<message><source>The gaps are red, and the largest have letters. Separate gaps: {count}.</source><translation>Die Lücken sind rot, die größten tragen Buchstaben. Einzelne Lücken: {count}.</translation></message>
<message><source>The graphics driver rejected the shader {shader}, so that part is not drawn. Update the driver; it must support OpenGL 3.3. It said: {log}</source><translation>Der Grafiktreiber hat den Shader {shader} abgelehnt; dieser Teil wird nicht gezeichnet. Aktualisieren Sie den Treiber; er muss OpenGL 3.3 unterstützen. Seine Meldung: {log}</translation></message>
<message><source>The greatest angle from the emitter's axis.</source><translation>Der größte Winkel zur Achse des Emitters.</translation></message>
<message><source>The greatest value is {value}.</source><translation>Der größte Wert ist {value}.</translation></message>
<message><source>The ground is seen</source><translation>Der Boden ist sichtbar</translation></message>
<message><source>The ground is taken to be flat, as “{layer}” is not the project's terrain.</source><translation>Der Boden gilt als eben, da „{layer}“ nicht das Gelände des Projekts ist.</translation></message>
<message><source>The ground is the project's terrain.</source><translation>Als Boden dient das Gelände des Projekts.</translation></message>
<message><source>The height of a footprint. By default it is the layer's 3D extrusion, else its fields height and levels, at 3 m a level, else 10 m.</source><translation>Die Höhe eines Grundrisses. Voreingestellt gilt die 3D-Extrusion des Layers, danach seine Felder height und levels mit 3 m je Geschoss, sonst 10 m.</translation></message>
<message><source>The height of each gauge's zero.</source><translation>Die Höhe des Nullpunkts jedes Pegels.</translation></message>
<message><source>The height of the surface, in the terrain's datum.</source><translation>Die Höhe der Oberfläche, im Bezugssystem des Geländes.</translation></message>
<message><source>The horizon within range, by true bearing.</source><translation>Der Horizont innerhalb der Reichweite, nach rechtweisender Richtung.</translation></message>
<message><source>The initial value of {name} cannot be worked out. Write it as plain numbers.</source><translation>Der Anfangswert von {name} lässt sich nicht berechnen. Schreiben Sie ihn als einfache Zahlen.</translation></message>
<message><source>The kept sites and then the chosen ones, best first.</source><translation>Die beibehaltenen Standorte, dann die gewählten, der beste zuerst.</translation></message>
<message><source>The largest magnitude</source><translation>Der größte Betrag</translation></message>
<message><source>The largest volume</source><translation>Die größte Menge</translation></message>
<message><source>The layer chosen for {parameter} is missing.</source><translation>Der für {parameter} gewählte Layer fehlt.</translation></message>
<message><source>The layer has more than {limit} features or parts, which is the most that is read at once. Filter the layer.</source><translation>Der Layer hat mehr als {limit} Objekte oder Teile; mehr werden nicht auf einmal gelesen. Filtern Sie den Layer.</translation></message>
<message><source>The layer has more than {limit} fixes. Filter the layer.</source><translation>Der Layer hat mehr als {limit} Positionen. Filtern Sie den Layer.</translation></message>
<message><source>The layer is in degrees, but the project has no CRS. Give the project one.</source><translation>Der Layer liegt in Grad vor, aber das Projekt hat kein KBS. Weisen Sie dem Projekt eines zu.</translation></message>
<message><source>The layout “{name}” is under Project › Layouts.</source><translation>Das Layout „{name}“ steht unter Projekt › Layouts.</translation></message>
<message><source>The layout's maps and pictures are kept in a new folder beside it.</source><translation>Die Karten und Bilder des Layouts liegen in einem neuen Ordner daneben.</translation></message>
<message><source>The light that flames cast around them.</source><translation>Das Licht, das Flammen auf ihre Umgebung werfen.</translation></message>
<message><source>The lines with their results. A path that cannot be tested has none.</source><translation>Die Linien mit ihren Ergebnissen. Eine nicht prüfbare Strecke hat keine.</translation></message>
<message><source>The map shows how high above the ground a target must be to be seen.</source><translation>Die Karte zeigt, wie hoch über dem Boden ein Ziel sein muss, um gesehen zu werden.</translation></message>
<message><source>The map shows how many radars see each place.</source><translation>Die Karte zeigt, wie viele Radare jeden Ort sehen.</translation></message>
<message><source>The map shows outlines instead.</source><translation>Die Karte zeigt stattdessen Umrisse.</translation></message>
<message><source>The map shows the best density at each place.</source><translation>Die Karte zeigt die beste Dichte an jedem Ort.</translation></message>
<message><source>The map time, or else the effect time.</source><translation>Die Kartenzeit, sonst die Effektzeit.</translation></message>
<message><source>The marks that run along a line.</source><translation>Die Marken, die an einer Linie entlanglaufen.</translation></message>
<message><source>The mean of the highest third of the waves.</source><translation>Das Mittel des höchsten Drittels der Wellen.</translation></message>
<message><source>The model has median refraction and dry land. It leaves out ducting, scatter from the troposphere, reflections, rain, gases and trees, so far beyond the horizon it overstates the loss, and above 10 GHz it understates it.</source><translation>Das Modell nimmt mittlere Brechung und trockenes Land an. Es lässt Überreichweiten, Streuung in der Troposphäre, Reflexionen, Regen, Gase und Bäume außer Acht; weit hinter dem Horizont überschätzt es daher die Dämpfung, über 10 GHz unterschätzt es sie.</translation></message>
<message><source>The model holds from 30 MHz to 50 GHz.</source><translation>Das Modell gilt von 30 MHz bis 50 GHz.</translation></message>
<message><source>The model “{path}” cannot be shown: {cause}.</source><translation>Das Modell „{path}“ kann nicht gezeigt werden: {cause}.</translation></message>
<message><source>The model “{path}” is drawn without a texture: {cause}.</source><translation>Das Modell „{path}“ wird ohne eine seiner Texturen gezeichnet: {cause}.</translation></message>
<message><source>The model “{path}” may look different, as these are not supported: {names}.</source><translation>Das Modell „{path}“ kann anders aussehen, da Folgendes nicht unterstützt wird: {names}.</translation></message>
<message><source>The model “{path}” stands still: {cause}.</source><translation>Das Modell „{path}“ steht still: {cause}.</translation></message>
<message><source>The models have more than {limit} edges in all.</source><translation>Die Modelle haben zusammen mehr als {limit} Kanten.</translation></message>
<message><source>The moment of a raster that shows without the temporal controller.</source><translation>Der Zeitpunkt eines Rasters, der ohne Zeitsteuerung gezeigt wird.</translation></message>
<message><source>The moment of a series, in UTC. Without one, each gauge's highest reading counts.</source><translation>Der Zeitpunkt einer Messreihe, in UTC. Ohne Angabe zählt der höchste Wert jedes Pegels.</translation></message>
<message><source>The most frames a second that effects ask for. Fewer spare a battery; 0 sets no cap.</source><translation>So viele Bilder je Sekunde fordern Effekte höchstens an. Weniger schont den Akku; 0 setzt keine Grenze.</translation></message>
<message><source>The name of one in the project, for its settings and its camera.</source><translation>Der Name einer Ansicht im Projekt, für ihre Einstellungen und ihre Kamera.</translation></message>
<message><source>The name of one in the project, for the first page's picture.</source><translation>Der Name einer Ansicht im Projekt, für das Bild der ersten Seite.</translation></message>
<message><source>The name of the track that the camera follows.</source><translation>Der Name der Spur, der die Kamera folgt.</translation></message>
<message><source>The name or number of the gauge to follow, if the series has several.</source><translation>Name oder Nummer des Pegels, dem gefolgt wird, falls die Messreihe mehrere hat.</translation></message>
<message><source>The number of evenly spaced rings.</source><translation>Die Zahl der Ringe in gleichen Abständen.</translation></message>
<message><source>The number of pulses that are added in one look.</source><translation>Die Zahl der Impulse, die in einem Blick addiert werden.</translation></message>
<message><source>The number of rings that set out in one period.</source><translation>Die Zahl der Ringe, die in einer Periode starten.</translation></message>
<message><source>The number of sites that see the target height.</source><translation>Die Zahl der Standorte, die die Zielhöhe sehen.</translation></message>
<message><source>The one named as arrival, or the one shown</source><translation>Der als Ankunft benannte oder der angezeigte</translation></message>
<message><source>The one named as rain, or the one shown</source><translation>Der als Regen benannte oder der angezeigte</translation></message>
<message><source>The opacity of covered ground.</source><translation>Die Deckkraft des abgedeckten Bodens.</translation></message>
<message><source>The opacity of the bands.</source><translation>Die Deckkraft der Stufen.</translation></message>
<message><source>The opacity of the buildings' edges.</source><translation>Die Deckkraft der Gebäudekanten.</translation></message>
<message><source>The other products take reflectivity.</source><translation>Die anderen Produkte nehmen die Reflektivität.</translation></message>
<message><source>The outer share of the range that fades out.</source><translation>Der äußere Anteil der Reichweite, der ausblendet.</translation></message>
<message><source>The parameter name {name} is taken.</source><translation>Der Parametername {name} ist bereits vergeben.</translation></message>
<message><source>The path through water that dims light to 37%.</source><translation>Der Weg durch Wasser, der Licht auf 37 % schwächt.</translation></message>
<message><source>The paths to {count} cells cross a void in “{dem}”, which is bridged.</source><translation>Die Strecken zu {count} Zellen kreuzen eine Lücke in „{dem}“, die überbrückt wird.</translation></message>
<message><source>The pattern of its light.</source><translation>Das Muster ihres Lichts.</translation></message>
<message><source>The period of a second, finer sweep.</source><translation>Die Periode eines zweiten, feineren Strahls.</translation></message>
<message><source>The period of the strongest waves.</source><translation>Die Periode der stärksten Wellen.</translation></message>
<message><source>The places' names or codes. Left blank, it is the field that matches the most rows.</source><translation>Die Namen oder Codes der Orte. Leer gilt das Feld, das zu den meisten Zeilen passt.</translation></message>
<message><source>The points have no times. Choose the field that holds them.</source><translation>Die Punkte haben keine Zeiten. Wählen Sie das Feld, das sie enthält.</translation></message>
<message><source>The points of “{layer}” show only at their own times. To make them move, choose the field that tells its objects apart under {parameter}.</source><translation>Die Punkte von „{layer}“ erscheinen nur zu ihren eigenen Zeiten. Damit sie sich bewegen, wählen Sie unter {parameter} das Feld, das seine Objekte unterscheidet.</translation></message>
<message><source>The polygons' Z puts them {gap} m or more above the ground, which is flat. Choose a DEM under Project › Properties › Terrain, or set the flat terrain's height there.</source><translation>Nach ihrem Z liegen die Polygone mindestens {gap} m über dem ebenen Boden. Wählen Sie unter Projekt › Eigenschaften › Gelände ein Höhenmodell, oder setzen Sie dort die Höhe des flachen Geländes.</translation></message>
<message><source>The project has no terrain, so the ground is taken to be flat.</source><translation>Das Projekt hat kein Gelände, daher gilt der Boden als eben.</translation></message>
<message><source>The project shows no layers.</source><translation>Das Projekt zeigt keine Layer.</translation></message>
<message><source>The project's CRS is {crs}.</source><translation>Das KBS des Projekts ist {crs}.</translation></message>
<message><source>The quantity to show.</source><translation>Die zu zeigende Größe.</translation></message>
<message><source>The radar has no volume at the map's time. Its files run from {first} to {last} UTC.</source><translation>Das Radar hat zur Kartenzeit kein Volumen. Seine Dateien reichen von {first} bis {last} UTC.</translation></message>
<message><source>The radar {name} has no volumes for {minutes} minutes, which add no rain.</source><translation>Das Radar {name} hat {minutes} Minuten lang keine Volumen; sie tragen keinen Regen bei.</translation></message>
<message><source>The radars lie more than {limit} km apart. Open them as separate layers.</source><translation>Die Radare liegen mehr als {limit} km auseinander. Öffnen Sie sie als eigene Layer.</translation></message>
<message><source>The radars' ranges reach beyond the CRS.</source><translation>Die Reichweiten der Radare gehen über das KBS hinaus.</translation></message>
<message><source>The rain rate. It sets the drops' number, size and speed.</source><translation>Die Regenrate. Sie bestimmt Zahl, Größe und Tempo der Tropfen.</translation></message>
<message><source>The raster lies outside the map's CRS.</source><translation>Das Raster liegt außerhalb des Karten-KBS.</translation></message>
<message><source>The receiver's noise, for the radar equation. Without it, a steady target is detected half the time at the site's range.</source><translation>Das Rauschen des Empfängers, für die Radargleichung. Ohne es wird ein konstantes Ziel an der Reichweite des Standorts in der Hälfte der Fälle entdeckt.</translation></message>
<message><source>The resolution.</source><translation>Die Auflösung.</translation></message>
<message><source>The result is empty, because no beam reaches that air.</source><translation>Das Ergebnis ist leer, weil kein Strahl diese Luft erreicht.</translation></message>
<message><source>The result reaches the edge of the part of “{layer}” that was read. Set larger cells of tiles to read more of it.</source><translation>Das Ergebnis erreicht den Rand des gelesenen Teils von „{layer}“. Stellen Sie größere Kachelzellen ein, um mehr zu lesen.</translation></message>
<message><source>The rights and attributions of the layers.</source><translation>Die Rechte und Quellenangaben der Layer.</translation></message>
<message><source>The routes have no times, and are travelled at {speed} m/s.</source><translation>Die Routen haben keine Zeiten und werden mit {speed} m/s befahren.</translation></message>
<message><source>The run was canceled. Nothing was saved.</source><translation>Die Ausführung wurde abgebrochen. Es wurde nichts gespeichert.</translation></message>
<message><source>The same at every distance.</source><translation>In jeder Entfernung gleich.</translation></message>
<message><source>The scene is set up.</source><translation>Die Szene ist eingerichtet.</translation></message>
<message><source>The scene, and each camera's view. They need a display, or xvfb-run.</source><translation>Die Szene und der Blick jeder Kamera. Sie brauchen einen Bildschirm oder xvfb-run.</translation></message>
<message><source>The screening angle and the blocker's distance around each site.</source><translation>Abschattungswinkel und Entfernung des Hindernisses rund um jeden Standort.</translation></message>
<message><source>The seven levels of IEC 62676-4:2025 replace the bands.</source><translation>Die sieben Stufen der IEC 62676-4:2025 ersetzen die eigenen Stufen.</translation></message>
<message><source>The shader has an error in line {line}: {error}</source><translation>Der Shader hat einen Fehler in Zeile {line}: {error}</translation></message>
<message><source>The shader {shader} is given “{name}”, but has no such uniform.</source><translation>Der Shader {shader} erhält „{name}“, hat aber kein solches Uniform.</translation></message>
<message><source>The shader {shader} needs a texture {side} pixels across, but this graphics device allows {limit}. Use fewer features or a smaller picture.</source><translation>Der Shader {shader} braucht eine Textur mit {side} Pixeln Kantenlänge, aber dieses Grafikgerät erlaubt {limit}. Verwenden Sie weniger Objekte oder ein kleineres Bild.</translation></message>
<message><source>The shader {shader} reads “{name}”, but nothing gives it a value.</source><translation>Der Shader {shader} liest „{name}“, aber nichts gibt ihm einen Wert.</translation></message>
<message><source>The shader's loops take more than {limit} steps a pixel. Shorten them.</source><translation>Die Schleifen des Shaders brauchen mehr als {limit} Schritte je Pixel. Kürzen Sie sie.</translation></message>
<message><source>The share of the sky. A field may hold FEW, SCT, BKN or OVC.</source><translation>Der Anteil des Himmels. Ein Feld darf FEW, SCT, BKN oder OVC enthalten.</translation></message>
<message><source>The share that is lit at night. With 0, there are no windows.</source><translation>Der Anteil, der nachts erleuchtet ist. Bei 0 gibt es keine Fenster.</translation></message>
<message><source>The size of the pages.</source><translation>Die Größe der Seiten.</translation></message>
<message><source>The snowfall rate, as melted water.</source><translation>Die Schneefallrate, als Schmelzwasser.</translation></message>
<message><source>The source layer has no cameras.</source><translation>Der Quelllayer enthält keine Kameras.</translation></message>
<message><source>The source of “{layer}” is missing.</source><translation>Die Quelle von „{layer}“ fehlt.</translation></message>
<message><source>The speed of a river.</source><translation>Die Geschwindigkeit eines Flusses.</translation></message>
<message><source>The speed of effects. Above 1, there is no lightning.</source><translation>Das Tempo der Effekte. Über 1 gibt es keine Blitze.</translation></message>
<message><source>The speed of random eddies.</source><translation>Die Geschwindigkeit zufälliger Wirbel.</translation></message>
<message><source>The speed that takes the last colour.</source><translation>Die Geschwindigkeit, die die letzte Farbe erhält.</translation></message>
<message><source>The stage or the level at which each cell first gets wet.</source><translation>Der Flussstand oder Wasserstand, bei dem jede Zelle zuerst nass wird.</translation></message>
<message><source>The steepness of the ripples.</source><translation>Die Steilheit der Kräuselwellen.</translation></message>
<message><source>The storyboard</source><translation>Das Storyboard</translation></message>
<message><source>The storyboard is empty. Add views to it in a 3D view.</source><translation>Das Storyboard ist leer. Fügen Sie in einer 3D-Ansicht Ansichten hinzu.</translation></message>
<message><source>The strength of a soft glow along the end of the range.</source><translation>Die Stärke eines weichen Scheins am Ende der Reichweite.</translation></message>
<message><source>The strength of foam on shores and crests.</source><translation>Die Stärke des Schaums an Ufern und Wellenkämmen.</translation></message>
<message><source>The strength of reflections. Real water has 100%.</source><translation>Die Stärke der Spiegelungen. Echtes Wasser hat 100 %.</translation></message>
<message><source>The strength of the sun's highlights.</source><translation>Die Stärke der Sonnenreflexe.</translation></message>
<message><source>The stretches that are reached change colour, and are measured.</source><translation>Erreichte Abschnitte ändern ihre Farbe und werden gemessen.</translation></message>
<message><source>The study area has no gaps.</source><translation>Das Untersuchungsgebiet hat keine Lücken.</translation></message>
<message><source>The study area is the ground that the cameras are aimed at.</source><translation>Das Untersuchungsgebiet ist der Boden, auf den die Kameras gerichtet sind.</translation></message>
<message><source>The study area is the ground within any range and sector.</source><translation>Das Untersuchungsgebiet ist der Boden innerhalb irgendeiner Reichweite und ihres Sektors.</translation></message>
<message><source>The study area is “{layer}”.</source><translation>Das Untersuchungsgebiet ist „{layer}“.</translation></message>
<message><source>The sun stands at fixed angles.</source><translation>Die Sonne steht in festen Winkeln.</translation></message>
<message><source>The sun's angle above the horizon.</source><translation>Der Winkel der Sonne über dem Horizont.</translation></message>
<message><source>The sweep nearest to this angle is shown.</source><translation>Der Umlauf, der diesem Winkel am nächsten liegt, wird gezeigt.</translation></message>
<message><source>The target's radar cross-section.</source><translation>Der Radarquerschnitt des Ziels.</translation></message>
<message><source>The terrain</source><translation>Das Gelände</translation></message>
<message><source>The terrain is flat.</source><translation>Das Gelände ist eben.</translation></message>
<message><source>The time between pulses of light from the site.</source><translation>Die Zeit zwischen Lichtpulsen vom Standort.</translation></message>
<message><source>The time from one gust to the next.</source><translation>Die Zeit von einer Böe zur nächsten.</translation></message>
<message><source>The time in which a scan rises through the volume and comes back.</source><translation>Die Zeit, in der eine Abtastung durch das Volumen steigt und zurückkehrt.</translation></message>
<message><source>The time of a point, or the start of a line.</source><translation>Die Zeit eines Punkts oder der Beginn einer Linie.</translation></message>
<message><source>The time of one turn, or of a swing and back.</source><translation>Die Dauer einer Umdrehung oder eines Schwenks hin und zurück.</translation></message>
<message><source>The time that a hologram's line takes to rise.</source><translation>Die Zeit, in der die Linie eines Hologramms aufsteigt.</translation></message>
<message><source>The time that a ripple takes to spread.</source><translation>Die Zeit, in der sich ein Wellenring ausbreitet.</translation></message>
<message><source>The time that places the sun and the moon.</source><translation>Die Zeit, die Sonne und Mond platziert.</translation></message>
<message><source>The time that the line takes to rise. With 0, there is none.</source><translation>Die Zeit, in der die Linie aufsteigt. Bei 0 gibt es keine.</translation></message>
<message><source>The top is the highest gate that is at least this strong.</source><translation>Die Obergrenze ist das höchste Messelement, das mindestens so stark ist.</translation></message>
<message><source>The top of fog, rain and snow, above a polygon's lowest ground or the ground at a station. If it is not set, they reach up to the cloud base.</source><translation>Die Obergrenze von Nebel, Regen und Schnee, über dem tiefsten Boden eines Polygons oder dem Boden an einer Station. Ist sie nicht gesetzt, reichen sie bis zur Wolkenbasis.</translation></message>
<message><source>The track has a gap after this fix, which is not bridged.</source><translation>Die Spur hat nach dieser Position eine Lücke, die nicht überbrückt wird.</translation></message>
<message><source>The track jumps after this fix, so it is broken there.</source><translation>Die Spur springt nach dieser Position und wird dort getrennt.</translation></message>
<message><source>The true bearing at which the sector begins.</source><translation>Die Richtung ab geografisch Nord, in der der Sektor beginnt.</translation></message>
<message><source>The true bearing of the antenna's axis.</source><translation>Die rechtweisende Richtung der Antennenachse.</translation></message>
<message><source>The true bearing of the sweep at time 0.</source><translation>Die rechtweisende Richtung des Strahls zur Zeit 0.</translation></message>
<message><source>The unit of its arrival times. Automatic is the file's, or else minutes.</source><translation>Die Einheit seiner Ankunftszeiten. Automatisch nimmt die der Datei, sonst Minuten.</translation></message>
<message><source>The unit of its speeds. Automatic is the file's, or else m/s.</source><translation>Die Einheit seiner Geschwindigkeiten. Automatisch nimmt die der Datei, sonst m/s.</translation></message>
<message><source>The unit of the elevation's values.</source><translation>Die Einheit der Höhenwerte.</translation></message>
<message><source>The unit of the field or expression.</source><translation>Die Einheit des Feldes oder Ausdrucks.</translation></message>
<message><source>The values in {band} are in “{unit}”, which is not a unit of speed.</source><translation>Die Werte in {band} liegen in „{unit}“ vor, und das ist keine Geschwindigkeitseinheit.</translation></message>
<message><source>The values in {band} are in “{unit}”, which is not a unit of time.</source><translation>Die Werte in {band} liegen in „{unit}“ vor, und das ist keine Zeiteinheit.</translation></message>
<message><source>The view is not above the terrain.</source><translation>Die Ansicht befindet sich nicht über dem Gelände.</translation></message>
<message><source>The view's keyframes</source><translation>Die Schlüsselbilder der Ansicht</translation></message>
<message><source>The water is that of a model's results, laid over the terrain.</source><translation>Das Wasser ist das der Modellergebnisse, über das Gelände gelegt.</translation></message>
<message><source>The water surface, {band}, holds depths and not heights. Add the terrain to it with the raster calculator.</source><translation>Die Wasserfläche, {band}, enthält Tiefen statt Höhen. Addieren Sie das Gelände im Rasterrechner dazu.</translation></message>
<message><source>The water's height in the terrain's datum or, with a series, that of the gauge's zero.</source><translation>Die Wasserhöhe im Bezugssystem des Geländes oder, mit einer Messreihe, die des Pegelnullpunkts.</translation></message>
<message><source>The way the sweep turns, or first swings.</source><translation>Wie herum sich der Strahl dreht oder zuerst schwenkt.</translation></message>
<message><source>The weakest echo that is detected.</source><translation>Das schwächste Echo, das erkannt wird.</translation></message>
<message><source>The whole angle at half power.</source><translation>Der volle Winkel bei halber Leistung.</translation></message>
<message><source>The whole scene</source><translation>Die ganze Szene</translation></message>
<message><source>The whole scene takes the first feature's values.</source><translation>Die ganze Szene erhält die Werte des ersten Objekts.</translation></message>
<message><source>The width</source><translation>Die Breite</translation></message>
<message><source>The width is in proportion to it.</source><translation>Die Breite ist dazu proportional.</translation></message>
<message><source>The width of a river drawn as a line.</source><translation>Die Breite eines als Linie gezeichneten Flusses.</translation></message>
<message><source>The width over which it fades, inside.</source><translation>Die Breite, über die er nach innen ausblendet.</translation></message>
<message><source>The width over which the weather fades out, or into a neighbour's.</source><translation>Die Breite, über die das Wetter ausblendet oder in das des Nachbarn übergeht.</translation></message>
<message><source>The wind 10 m above the surface.</source><translation>Der Wind 10 m über der Oberfläche.</translation></message>
<message><source>The wind is {speed} m/s from {bearing}°.</source><translation>Der Wind weht mit {speed} m/s aus {bearing}°.</translation></message>
<message><source>The worst single failure is that of site {site}, which would leave {share} covered.</source><translation>Der schlimmste einzelne Ausfall ist der von Standort {site}, nach dem {share} abgedeckt blieben.</translation></message>
<message><source>The zero of gauge {name} lies {depth} m below the terrain's river, as a terrain model seldom shows a river's bed.</source><translation>Der Nullpunkt von Pegel {name} liegt {depth} m unter dem Fluss des Geländes, da ein Geländemodell selten das Flussbett zeigt.</translation></message>
<message><source>The {effect} effect needs {wanted} geometry, but “{layer}” has {found}.</source><translation>Der Effekt {effect} braucht Geometrie vom Typ {wanted}, aber „{layer}“ hat {found}.</translation></message>
<message><source>The {share} of it that lies beyond the elevation data is left out.</source><translation>Die {share} davon, die außerhalb der Höhendaten liegen, sind ausgelassen.</translation></message>
<message><source>Their upper limits, in hours.</source><translation>Ihre Obergrenzen in Stunden.</translation></message>
<message><source>Their upper limits, in the depth unit.</source><translation>Ihre Obergrenzen in der Tiefeneinheit.</translation></message>
<message><source>There are more than {limit} cameras. Filter the layer.</source><translation>Es sind mehr als {limit} Kameras. Filtern Sie den Layer.</translation></message>
<message><source>There are more than {limit} labels at once, so none is drawn.</source><translation>Es gibt mehr als {limit} Beschriftungen zugleich, daher wird keine gezeichnet.</translation></message>
<message><source>There are more than {limit} triangles. Filter the layer.</source><translation>Es sind mehr als {limit} Dreiecke. Filtern Sie den Layer.</translation></message>
<message><source>There is already an effect called {name}.</source><translation>Es gibt bereits einen Effekt namens {name}.</translation></message>
<message><source>There is no effect called {name}. Update the plugin, or switch on the other plugin that adds this effect.</source><translation>Es gibt keinen Effekt namens {name}. Aktualisieren Sie die Erweiterung, oder aktivieren Sie die andere Erweiterung, die diesen Effekt hinzufügt.</translation></message>
<message><source>There is no field “{field}”.</source><translation>Es gibt kein Feld „{field}“.</translation></message>
<message><source>There is no file or folder “{path}”.</source><translation>Es gibt keine Datei und keinen Ordner „{path}“.</translation></message>
<message><source>There is no file {name}.</source><translation>Die Datei {name} gibt es nicht.</translation></message>
<message><source>There is no folder {name}.</source><translation>Es gibt keinen Ordner {name}.</translation></message>
<message><source>There is no track “{name}” to follow.</source><translation>Es gibt keine Spur „{name}“, der die Kamera folgen kann.</translation></message>
<message><source>There is nothing to cover: the area has no open ground.</source><translation>Es gibt nichts abzudecken: Das Gebiet hat keinen freien Boden.</translation></message>
<message><source>There is nothing to cover: the area lies off the elevation.</source><translation>Es gibt nichts abzudecken: Das Gebiet liegt neben dem Höhenmodell.</translation></message>
<message><source>There is nothing to cover: the area or the weights lie off the elevation.</source><translation>Es gibt nichts abzudecken: Gebiet oder Gewichte liegen außerhalb des Höhenmodells.</translation></message>
<message><source>There is nothing to show in 3D yet: the layer has no features.</source><translation>In 3D gibt es noch nichts zu zeigen: Der Layer hat keine Objekte.</translation></message>
<message><source>These are the largest groups of sites, in the same colours.</source><translation>Dies sind die größten Gruppen von Standorten, in denselben Farben.</translation></message>
<message><source>These gauges lie by no river on the terrain, and are left out: {names}.</source><translation>Diese Pegel liegen an keinem Fluss auf dem Gelände und werden ausgelassen: {names}.</translation></message>
<message><source>They join the kept sites. If it is not set, 3, or as many as the share needs.</source><translation>Sie kommen zu den beibehaltenen Standorten hinzu. Ohne Angabe 3, oder so viele, wie der Anteil braucht.</translation></message>
<message><source>This QGIS lacks GDAL's {driver} driver.</source><translation>Diesem QGIS fehlt der GDAL-Treiber {driver}.</translation></message>
<message><source>This QGIS lacks the Qt3D QML module ({detail}). On Debian or Ubuntu, install {packages}, then restart QGIS.</source><translation>Diesem QGIS fehlt das Qt3D-QML-Modul ({detail}). Installieren Sie unter Debian oder Ubuntu {packages} und starten Sie QGIS neu.</translation></message>
<message><source>This ffmpeg cannot write this film as H.264, so it is MPEG-4, which web browsers do not play. For those, install an ffmpeg that has x264.</source><translation>Dieses ffmpeg kann den Film nicht als H.264 schreiben, daher ist er MPEG-4, das Webbrowser nicht abspielen. Installieren Sie dafür ein ffmpeg mit x264.</translation></message>
<message><source>This is geometry alone, for a lens without distortion. It leaves out light, weather, focus, compression and the angle at which a face is turned. Trees, signs and vehicles count only if the elevation or the obstacles hold them. A sweeping camera counts wherever it can turn to, though it sees only part of that at a time.</source><translation>Dies ist reine Geometrie, für ein Objektiv ohne Verzeichnung. Licht, Wetter, Schärfe, Kompression und die Drehung eines Gesichts bleiben außer Acht. Bäume, Schilder und Fahrzeuge zählen nur, wenn Höhenmodell oder Hindernisse sie enthalten. Eine schwenkende Kamera zählt überall, wohin sie sich drehen kann, obwohl sie jeweils nur einen Teil davon sieht.</translation></message>
<message><source>This is geometry alone. It leaves out diffraction, ducting, reflections, clutter, jamming and the shape of the beam, so a target in sight is not certain to be detected. Trees and buildings count only if the elevation or the obstacles hold them. A void in the elevation hides nothing, and is no part of the study area.</source><translation>Dies ist reine Geometrie. Beugung, Überreichweiten, Reflexionen, Störechos, Störsender und die Strahlform bleiben außer Acht, ein Ziel in Sicht wird also nicht sicher entdeckt. Bäume und Gebäude zählen nur, wenn Höhenmodell oder Hindernisse sie enthalten. Eine Lücke im Höhenmodell verdeckt nichts und gehört nicht zum Untersuchungsgebiet.</translation></message>
<message><source>This is the most open part of its sweep.</source><translation>Dies ist der offenste Teil ihres Schwenks.</translation></message>
<message><source>This job spans about {cells} million cells of “{dem}” ({size} GB), and the limit is {most} million. Resample the elevation to cells of {cell} m or more.</source><translation>Dieser Auftrag umfasst etwa {cells} Millionen Zellen von „{dem}“ ({size} GB); die Grenze liegt bei {most} Millionen. Rechnen Sie das Höhenmodell auf Zellen von {cell} m oder mehr um.</translation></message>
<message><source>This job would read more than {limit} tiles of “{layer}”. Take fewer features or a shorter range or, in an algorithm, larger cells.</source><translation>Dieser Auftrag würde mehr als {limit} Kacheln von „{layer}“ lesen. Nehmen Sie weniger Objekte, eine kürzere Reichweite oder, in einem Algorithmus, größere Zellen.</translation></message>
<message><source>Those that are reached change colour, and are counted.</source><translation>Erreichte ändern ihre Farbe und werden gezählt.</translation></message>
<message><source>Threshold of the echo top (dBZ)</source><translation>Schwelle der Echo-Obergrenze (dBZ)</translation></message>
<message><source>Thunderstorm</source><translation>Gewitter</translation></message>
<message><source>Tiles of “{layer}” that are missing or unreadable, and count as voids: {count}.</source><translation>Fehlende oder unlesbare Kacheln von „{layer}“, die als Lücken gelten: {count}.</translation></message>
<message><source>Tilt</source><translation>Neigung</translation></message>
<message><source>Tilts (°)</source><translation>Höhenwinkel (°)</translation></message>
<message><source>Time</source><translation>Zeit</translation></message>
<message><source>Time (UTC)</source><translation>Zeit (UTC)</translation></message>
<message><source>Time field</source><translation>Zeitfeld</translation></message>
<message><source>Time lapse</source><translation>Zeitraffer</translation></message>
<message><source>Time of day</source><translation>Tageszeit</translation></message>
<message><source>Timed points, or lines. Their fields are found by their names.</source><translation>Punkte mit Zeiten, oder Linien. Ihre Felder werden an den Namen erkannt.</translation></message>
<message><source>Times the size.</source><translation>Vielfaches der Größe.</translation></message>
<message><source>Title</source><translation>Titel</translation></message>
<message><source>To suit its kind</source><translation>Passend zur Art</translation></message>
<message><source>To suit its rise</source><translation>Passend zum Aufstieg</translation></message>
<message><source>To suit the colouring</source><translation>Passend zur Färbung</translation></message>
<message><source>To suit the job</source><translation>Passend zum Auftrag</translation></message>
<message><source>To suit the weather</source><translation>Passend zum Wetter</translation></message>
<message><source>To suit; 300 m for a satellite's</source><translation>Passend; 300 m bei Satelliten</translation></message>
<message><source>To the left</source><translation>Links</translation></message>
<message><source>To the right</source><translation>Rechts</translation></message>
<message><source>Top colour</source><translation>Farbe oben</translation></message>
<message><source>Top of the ramp, by height</source><translation>Ende des Farbverlaufs, nach Höhe</translation></message>
<message><source>Top of the ramp, by speed</source><translation>Ende des Farbverlaufs, nach Geschwindigkeit</translation></message>
<message><source>Top of the scale</source><translation>Skalenende</translation></message>
<message><source>Top speed</source><translation>Höchstgeschwindigkeit</translation></message>
<message><source>Track</source><translation>Spur</translation></message>
<message><source>Track access</source><translation>Erfassung von Spuren</translation></message>
<message><source>Track effect</source><translation>Spureffekt</translation></message>
<message><source>Track height</source><translation>Höhe der Spur</translation></message>
<message><source>Track heights above</source><translation>Höhen der Spur über</translation></message>
<message><source>Track name</source><translation>Name der Spur</translation></message>
<message><source>Track time</source><translation>Zeit der Spur</translation></message>
<message><source>Tracks</source><translation>Spuren</translation></message>
<message><source>Tracks, each in its own colour</source><translation>Spuren, jede in eigener Farbe</translation></message>
<message><source>Traffic</source><translation>Verkehr</translation></message>
<message><source>Traffic keeps</source><translation>Der Verkehr fährt</translation></message>
<message><source>Trail</source><translation>Schweif</translation></message>
<message><source>Trail width</source><translation>Schweifbreite</translation></message>
<message><source>Translucent volume</source><translation>Durchscheinendes Volumen</translation></message>
<message><source>Transmitter power</source><translation>Sendeleistung</translation></message>
<message><source>Transmitters</source><translation>Sender</translation></message>
<message><source>Triangles: {count}</source><translation>Dreiecke: {count}</translation></message>
<message><source>True north</source><translation>Geografisch Nord</translation></message>
<message><source>Turbulence</source><translation>Turbulenz</translation></message>
<message><source>Turn the model</source><translation>Modell drehen</translation></message>
<message><source>Turns or swings</source><translation>Dreht oder schwenkt</translation></message>
<message><source>Two bands, or this raster and a second. Automatic goes by their names, or else takes u and v. A direction is where the wind comes from, unless its name says otherwise.</source><translation>Zwei Kanäle oder dieses Raster und ein zweites. Automatisch richtet sich nach ihren Namen und nimmt sonst u und v. Eine Richtung gibt an, woher der Wind kommt, sofern ihr Name nichts anderes sagt.</translation></message>
<message><source>Unburnt patches</source><translation>Unverbrannte Inseln</translation></message>
<message><source>Uncertain</source><translation>Unsicher</translation></message>
<message><source>Undo</source><translation>Rückgängig</translation></message>
<message><source>Undo Scene Set-up</source><translation>Einrichtung der Szene zurücknehmen</translation></message>
<message><source>Uniforms</source><translation>Uniforms</translation></message>
<message><source>Unit</source><translation>Einheit</translation></message>
<message><source>Unit of elevation</source><translation>Höheneinheit</translation></message>
<message><source>Unit of heights</source><translation>Einheit der Höhen</translation></message>
<message><source>Unknown {kind} {name}.</source><translation>{kind} {name} ist unbekannt.</translation></message>
<message><source>Up the raster's grid</source><translation>Gitternord des Rasters</translation></message>
<message><source>Up to the cloud</source><translation>Bis zur Wolke</translation></message>
<message><source>Updraught</source><translation>Aufwind</translation></message>
<message><source>Using {found}</source><translation>Verwendet wird {found}</translation></message>
<message><source>Usual height</source><translation>Übliche Höhe</translation></message>
<message><source>VIEW: name the 3D view that has the keyframes.</source><translation>VIEW: Nennen Sie die 3D-Ansicht mit den Schlüsselbildern.</translation></message>
<message><source>VIEW: the project has no 3D view “{name}”. It has: {names}.</source><translation>VIEW: Das Projekt hat keine 3D-Ansicht „{name}“. Vorhanden: {names}.</translation></message>
<message><source>Validate</source><translation>Bestätigen</translation></message>
<message><source>Valley fog</source><translation>Talnebel</translation></message>
<message><source>Values in the moment's unit, with semicolons between them. Leave it empty for the usual ones.</source><translation>Werte in der Einheit der Messgröße, durch Semikolons getrennt. Leer gelten die üblichen.</translation></message>
<message><source>Vehicle</source><translation>Fahrzeug</translation></message>
<message><source>Vehicles</source><translation>Fahrzeuge</translation></message>
<message><source>Vertical</source><translation>Vertikal</translation></message>
<message><source>Vertical beam width</source><translation>Vertikale Strahlbreite</translation></message>
<message><source>Vertical scan</source><translation>Vertikale Abtastung</translation></message>
<message><source>Vertically integrated liquid</source><translation>Vertikal integriertes Flüssigwasser</translation></message>
<message><source>Video</source><translation>Video</translation></message>
<message><source>Video…</source><translation>Video…</translation></message>
<message><source>Visibility</source><translation>Sichtweite</translation></message>
<message><source>Visibility {0:.0f} m</source><translation>Sichtweite {0:.0f} m</translation></message>
<message><source>Visibility {visibility_m}</source><translation>Sichtweite {visibility_m}</translation></message>
<message><source>Volume</source><translation>Volumen</translation></message>
<message><source>W</source><translation>W</translation></message>
<message><source>WEIGHT: {band} is read as a density, in {unit}.</source><translation>WEIGHT: {band} wird als Dichte in {unit} gelesen.</translation></message>
<message><source>WEIGHT: {band} is read as an amount in each cell.</source><translation>WEIGHT: {band} wird als Menge je Zelle gelesen.</translation></message>
<message><source>Wall</source><translation>Wand</translation></message>
<message><source>Wall, {height_m} high</source><translation>Wand, {height_m} hoch</translation></message>
<message><source>Warning</source><translation>Warnung</translation></message>
<message><source>Warnings</source><translation>Warnungen</translation></message>
<message><source>Water</source><translation>Wasser</translation></message>
<message><source>Water colour</source><translation>Wasserfarbe</translation></message>
<message><source>Water heights, such as a model's. With no unit of its own, it has the elevation's.</source><translation>Wasserhöhen, etwa aus einem Modell. Ohne eigene Einheit gilt die des Höhenmodells.</translation></message>
<message><source>Water surface</source><translation>Wasserfläche</translation></message>
<message><source>Water, with its own textures</source><translation>Wasser, mit eigenen Texturen</translation></message>
<message><source>Wave height</source><translation>Wellenhöhe</translation></message>
<message><source>Wave period</source><translation>Wellenperiode</translation></message>
<message><source>Wavelength</source><translation>Wellenlänge</translation></message>
<message><source>Waves</source><translation>Wellen</translation></message>
<message><source>Weather</source><translation>Wetter</translation></message>
<message><source>Weather as reported</source><translation>Wetter laut Meldung</translation></message>
<message><source>Weather radar, 120 km</source><translation>Wetterradar, 120 km</translation></message>
<message><source>Weight</source><translation>Gewicht</translation></message>
<message><source>What a flood or a fire has reached.</source><translation>Was eine Flut oder ein Feuer erreicht hat.</translation></message>
<message><source>What a raster source holds, if its file does not say.</source><translation>Was ein Quellraster enthält, falls seine Datei es nicht sagt.</translation></message>
<message><source>What each site covers, and what is lost if it fails</source><translation>Was jeder Standort abdeckt und was bei seinem Ausfall verloren geht</translation></message>
<message><source>What it reaches</source><translation>Was erreicht wird</translation></message>
<message><source>What lifts a feature's smoke.</source><translation>Was den Rauch eines Objekts hebt.</translation></message>
<message><source>What the colour of covered ground tells.</source><translation>Was die Farbe des abgedeckten Bodens angibt.</translation></message>
<message><source>What the radar sees</source><translation>Was das Radar sieht</translation></message>
<message><source>What the target height is measured from.</source><translation>Wovon aus die Zielhöhe gemessen wird.</translation></message>
<message><source>What v and directions are measured from. Automatic is the file's, or else true north.</source><translation>Worauf sich v und Richtungen beziehen. Automatisch folgt der Datei, sonst gilt geografisch Nord.</translation></message>
<message><source>When a perimeter was mapped or a fire seen, or a raster's time 0. The fire then follows the temporal controller.</source><translation>Wann ein Umriss kartiert oder ein Feuer gesehen wurde, oder der Zeitpunkt 0 eines Rasters. Das Feuer folgt dann der Zeitsteuerung.</translation></message>
<message><source>When each named asset is reached</source><translation>Wann jedes benannte Objekt erreicht wird</translation></message>
<message><source>Where each of the heights is seen.</source><translation>Wo jede der Höhen sichtbar ist.</translation></message>
<message><source>Where hidden</source><translation>Wo verdeckt</translation></message>
<message><source>Where it has no heading, or 511, the course is taken.</source><translation>Wo ein Kurs fehlt oder 511 ist, gilt die Fahrtrichtung.</translation></message>
<message><source>Where it is not, in the rectangle around all the ranges.</source><translation>Wo sie es nicht ist, im Rechteck um alle Reichweiten.</translation></message>
<message><source>Where set, the radar equation gives the range.</source><translation>Wenn gesetzt, ergibt die Radargleichung die Reichweite.</translation></message>
<message><source>Where the sun stands, clockwise from true north.</source><translation>Wo die Sonne steht, im Uhrzeigersinn ab geografisch Nord.</translation></message>
<message><source>Where the wind comes from, clockwise from true north.</source><translation>Woher der Wind kommt, im Uhrzeigersinn ab geografisch Nord.</translation></message>
<message><source>Whether it starts again after its duration and a pause.</source><translation>Ob es nach seiner Dauer und einer Pause neu beginnt.</translation></message>
<message><source>Which layer is the terrain?</source><translation>Welcher Layer ist das Gelände?</translation></message>
<message><source>While the Temporal Controller is off. Automatic is live for a layer that refreshes itself, or whose last fix is recent.</source><translation>Solange die Zeitsteuerung aus ist. Automatisch ist live bei einem Layer, der sich selbst aktualisiert oder dessen letzte Position neu ist.</translation></message>
<message><source>While the Temporal Controller is on, its time places the sun.</source><translation>Solange die Zeitsteuerung an ist, platziert ihre Zeit die Sonne.</translation></message>
<message><source>White is near, and mid grey is {far} m along the view.</source><translation>Weiß ist nah; mittleres Grau liegt {far} m in Blickrichtung.</translation></message>
<message><source>Wide, 2.8 mm</source><translation>Weitwinkel, 2,8 mm</translation></message>
<message><source>Width</source><translation>Breite</translation></message>
<message><source>Width on screen</source><translation>Breite am Bildschirm</translation></message>
<message><source>Wind</source><translation>Wind</translation></message>
<message><source>Wind from</source><translation>Wind aus</translation></message>
<message><source>Wind speed</source><translation>Windstärke</translation></message>
<message><source>Wind takes u and v, or a speed and a direction, at one level. It cannot take {first} with {second}.</source><translation>Wind braucht u und v oder Geschwindigkeit und Richtung auf einem Niveau. {first} und {second} passen nicht zusammen.</translation></message>
<message><source>Wind {0:.1f} m/s</source><translation>Wind {0:.1f} m/s</translation></message>
<message><source>Window colour</source><translation>Fensterfarbe</translation></message>
<message><source>Windows</source><translation>Fenster</translation></message>
<message><source>Windows only</source><translation>Nur Fenster</translation></message>
<message><source>Wireframe alone</source><translation>Nur Drahtgitter</translation></message>
<message><source>Wireframe over the surface</source><translation>Drahtgitter auf der Oberfläche</translation></message>
<message><source>With a radius in metres, it is the least. An automatic one shrinks where beacons crowd together.</source><translation>Mit einem Radius in Metern ist er der kleinste. Ein automatischer schrumpft, wo sich Funkfeuer drängen.</translation></message>
<message><source>With a single site, a failure leaves nothing covered.</source><translation>Bei einem einzigen Standort bleibt nach einem Ausfall nichts abgedeckt.</translation></message>
<message><source>With its opacity.</source><translation>Mit ihrer Deckkraft.</translation></message>
<message><source>With none of these three set, 4 m.</source><translation>Ist keiner der drei Werte gesetzt, 4 m.</translation></message>
<message><source>With the sensor, it replaces the field of view.</source><translation>Zusammen mit dem Sensor ersetzt sie den Bildwinkel.</translation></message>
<message><source>Within {radius_m}</source><translation>Innerhalb von {radius_m}</translation></message>
<message><source>Without one, a field such as “name” is taken.</source><translation>Ohne Angabe wird ein Feld wie „name“ genommen.</translation></message>
<message><source>Without one, from the start of the series or the model.</source><translation>Ohne Angabe ab dem Beginn der Zeitreihe oder des Modells.</translation></message>
<message><source>Without one, it is azimuthal equidistant around the radars.</source><translation>Ohne Angabe ist es mittabstandstreu azimutal um die Radare.</translation></message>
<message><source>Without one, it is the track's name.</source><translation>Ohne Angabe ist es der Name der Spur.</translation></message>
<message><source>Without one, the geometry's Z counts.</source><translation>Ohne Angabe zählt das Z der Geometrie.</translation></message>
<message><source>Without one, the rectangle around all the ranges.</source><translation>Ohne Angabe das Rechteck um alle Reichweiten.</translation></message>
<message><source>Without one, time picks no features.</source><translation>Ohne Angabe wählt die Zeit keine Objekte aus.</translation></message>
<message><source>Without one: the Z, or a field such as altitude.</source><translation>Ohne Angabe: das Z oder ein Feld wie altitude.</translation></message>
<message><source>Without one: the keyframes', or 10 s.</source><translation>Ohne Angabe die der Schlüsselbilder, sonst 10 s.</translation></message>
<message><source>Your own sprite, tinted by the colours.</source><translation>Ihr eigenes Partikelbild, mit den Farben getönt.</translation></message>
<message><source>Zero field</source><translation>Nullpunktfeld</translation></message>
<message><source>Zero unit</source><translation>Einheit des Nullpunkts</translation></message>
<message><source>Zone</source><translation>Zone</translation></message>
<message><source>Zone coverage</source><translation>Zonenabdeckung</translation></message>
<message><source>Zones</source><translation>Zonen</translation></message>
<message><source>Zoom to Effect</source><translation>Auf Effekt zoomen</translation></message>
<message><source>a position is not a number</source><translation>eine Position ist keine Zahl</translation></message>
<message><source>a texture has no picture</source><translation>eine Textur hat kein Bild</translation></message>
<message><source>an index lies beyond its vertices</source><translation>ein Index liegt außerhalb seiner Eckpunkte</translation></message>
<message><source>band {number} of “{layer}”</source><translation>Kanal {number} von „{layer}“</translation></message>
<message><source>blank</source><translation>leer</translation></message>
<message><source>dem: several layers could be the terrain: {names}. Pass one of them as dem.</source><translation>dem: Mehrere Layer könnten das Gelände sein: {names}. Übergeben Sie einen davon als dem.</translation></message>
<message><source>dem: the project already has “{layer}” as its terrain</source><translation>dem: Das Projekt hat bereits „{layer}“ als Gelände</translation></message>
<message><source>dem: “{layer}” cannot be a terrain</source><translation>dem: „{layer}“ kann kein Gelände sein</translation></message>
<message><source>effect</source><translation>Effekt</translation></message>
<message><source>effect: {value} is not an Effect</source><translation>effect: {value} ist kein Effect</translation></message>
<message><source>eye and target must differ</source><translation>eye und target müssen verschieden sein</translation></message>
<message><source>feet</source><translation>Fuß</translation></message>
<message><source>ffmpeg failed: {error}</source><translation>ffmpeg ist fehlgeschlagen: {error}</translation></message>
<message><source>ffmpeg program (leave empty to search for it)</source><translation>ffmpeg-Programm (leer lassen, um es zu suchen)</translation></message>
<message><source>it has more than {limit} nodes</source><translation>es hat mehr als {limit} Knoten</translation></message>
<message><source>it has more than {limit} triangles</source><translation>es hat mehr als {limit} Dreiecke</translation></message>
<message><source>it has no clip “{clip}”, only {names}</source><translation>es hat keinen Clip „{clip}“, nur {names}</translation></message>
<message><source>it has no scene</source><translation>es hat keine Szene</translation></message>
<message><source>it has no triangles</source><translation>es hat keine Dreiecke</translation></message>
<message><source>it has too many parts or too much data; simplify it</source><translation>es hat zu viele Teile oder zu viele Daten; vereinfachen Sie es</translation></message>
<message><source>it is damaged, or is not glTF ({error})</source><translation>es ist beschädigt oder kein glTF ({error})</translation></message>
<message><source>it is glTF {version}; convert it to 2.0</source><translation>es ist glTF {version}; wandeln Sie es in 2.0 um</translation></message>
<message><source>it is longer than {limit} characters</source><translation>er ist länger als {limit} Zeichen</translation></message>
<message><source>it needs {extension}; export it without</source><translation>es braucht {extension}; exportieren Sie es ohne</translation></message>
<message><source>it refers to {uri}, which is not a file</source><translation>es verweist auf {uri}, was keine Datei ist</translation></message>
<message><source>its CRS</source><translation>seinem KBS</translation></message>
<message><source>its band's unit</source><translation>der Einheit seines Kanals</translation></message>
<message><source>its clip has too many keyframes or morph targets</source><translation>sein Clip hat zu viele Schlüsselbilder oder Morph-Ziele</translation></message>
<message><source>its clip is damaged ({error})</source><translation>sein Clip ist beschädigt ({error})</translation></message>
<message><source>its data is cut short</source><translation>seine Daten sind unvollständig</translation></message>
<message><source>its keyframes are out of order</source><translation>seine Schlüsselbilder sind nicht geordnet</translation></message>
<message><source>its nodes form a loop</source><translation>seine Knoten bilden eine Schleife</translation></message>
<message><source>its picture {number} cannot be read</source><translation>sein Bild {number} ist nicht lesbar</translation></message>
<message><source>its pictures have too many pixels; shrink them</source><translation>seine Bilder haben zu viele Pixel; verkleinern Sie sie</translation></message>
<message><source>its vertical CRS</source><translation>seinem vertikalen KBS</translation></message>
<message><source>line {line} has too many values, perhaps from a decimal comma</source><translation>Zeile {line} hat zu viele Werte, vielleicht wegen eines Dezimalkommas</translation></message>
<message><source>mesh or raster</source><translation>Netz oder Raster</translation></message>
<message><source>metres</source><translation>Metern</translation></message>
<message><source>model effect</source><translation>Modelleffekt</translation></message>
<message><source>none</source><translation>keine</translation></message>
<message><source>parameter</source><translation>Parameter</translation></message>
<message><source>preset</source><translation>Vorlage</translation></message>
<message><source>raster</source><translation>Raster</translation></message>
<message><source>size: each side must be a whole number from 1 to {most}</source><translation>size: Jede Seite muss eine ganze Zahl von 1 bis {most} sein</translation></message>
<message><source>source: the {effect} effect needs a layer</source><translation>source: Der Effekt {effect} braucht einen Layer</translation></message>
<message><source>source: {value} is not a vector layer or a raster</source><translation>source: {value} ist weder ein Vektorlayer noch ein Raster</translation></message>
<message><source>source: “{layer}” could not be loaded</source><translation>source: „{layer}“ konnte nicht geladen werden</translation></message>
<message><source>table</source><translation>Tabelle</translation></message>
<message><source>the largest</source><translation>der größte</translation></message>
<message><source>the layer's elevation scale</source><translation>dem Höhenmaßstab des Layers</translation></message>
<message><source>the list must have 1 to {most} numbers</source><translation>die Liste muss 1 bis {most} Zahlen haben</translation></message>
<message><source>the terrain's unit</source><translation>der Einheit des Geländes</translation></message>
<message><source>the terrain's vertical scale</source><translation>dem vertikalen Maßstab des Geländes</translation></message>
<message><source>the unit chosen</source><translation>der gewählten Einheit</translation></message>
<message><source>to {distance}</source><translation>bis {distance}</translation></message>
<message><source>unit</source><translation>Einheit</translation></message>
<message><source>units of {metres} m</source><translation>Einheiten von {metres} m</translation></message>
<message><source>when: {value} is not a date and time</source><translation>when: {value} ist kein Datum mit Uhrzeit</translation></message>
<message><source>x; y; z in the scene's CRS. With a target, it replaces the view's camera.</source><translation>x; y; z im KBS der Szene. Zusammen mit einem Ziel ersetzt es die Kamera der Ansicht.</translation></message>
<message><source>x; y; z. With neither a view nor an eye, the effects are framed.</source><translation>x; y; z. Ohne Ansicht und Blickpunkt werden die Effekte ins Bild gesetzt.</translation></message>
<message><source>{0:.0f} px/m on a face</source><translation>{0:.0f} px/m auf einem Gesicht</translation></message>
<message><source>{angle}° toward {bearing}°</source><translation>{angle}° in Richtung {bearing}°</translation></message>
<message><source>{count} cells lie behind a void in “{dem}”, and may be more hidden. The Uncertain output maps them.</source><translation>{count} Zellen liegen hinter einer Datenlücke in „{dem}“ und können stärker verdeckt sein. Die Ausgabe Unsicher zeigt sie.</translation></message>
<message><source>{drawn} drawn, {culled} culled</source><translation>{drawn} gezeichnet, {culled} verworfen</translation></message>
<message><source>{field}: up to {most}</source><translation>{field}: bis {most}</translation></message>
<message><source>{files} cannot be read. {cause}</source><translation>{files} ist nicht lesbar. {cause}</translation></message>
<message><source>{first} and {second} would overwrite each other. Give each its own name.</source><translation>{first} und {second} würden einander überschreiben. Geben Sie jeder Ausgabe einen eigenen Namen.</translation></message>
<message><source>{frequency} MHz, earth factor {k}. Free space {free} dB, diffraction {diffraction} dB. The shading is the first Fresnel zone, and 60% of it.</source><translation>{frequency} MHz, Erdfaktor {k}. Freiraum {free} dB, Beugung {diffraction} dB. Die Schattierung zeigt die erste Fresnelzone und 60 % davon.</translation></message>
<message><source>{height_m} and higher</source><translation>{height_m} und höher</translation></message>
<message><source>{height} m above ground</source><translation>{height} m über Grund</translation></message>
<message><source>{height} m above sea level</source><translation>{height} m über dem Meer</translation></message>
<message><source>{height} m high</source><translation>{height} m hoch</translation></message>
<message><source>{item} does not exist</source><translation>{item} existiert nicht</translation></message>
<message><source>{layer} copy</source><translation>{layer} Kopie</translation></message>
<message><source>{layer} points</source><translation>{layer} Punkte</translation></message>
<message><source>{layer}: that style is not for an effect on this kind of geometry.</source><translation>{layer}: Dieser Stil passt nicht zu einem Effekt auf dieser Geometrieart.</translation></message>
<message><source>{names} and {count} more</source><translation>{names} und {count} weitere</translation></message>
<message><source>{name} is not a valid Python name.</source><translation>{name} ist kein gültiger Python-Name.</translation></message>
<message><source>{name}: expected {count} finite number(s), not {value}</source><translation>{name}: erwartet werden {count} endliche Zahl(en), nicht {value}</translation></message>
<message><source>{name}: give three numbers, as x; y; z.</source><translation>{name}: Geben Sie drei Zahlen an, als x; y; z.</translation></message>
<message><source>{name}: has no other units</source><translation>{name}: hat keine anderen Einheiten</translation></message>
<message><source>{name}: outside the project's CRS</source><translation>{name}: außerhalb des Projekt-KBS</translation></message>
<message><source>{name}: takes one value for the whole layer</source><translation>{name}: nimmt einen Wert für den ganzen Layer</translation></message>
<message><source>{output} has {cells} million cells, which this format would all store. Save it as .tif, in which empty cells take no room.</source><translation>{output} hat {cells} Millionen Zellen, die dieses Format alle speichern würde. Speichern Sie es als .tif; dort brauchen leere Zellen keinen Platz.</translation></message>
<message><source>{output} has {count} bands, so its name must end in one of {kinds}.</source><translation>{output} hat {count} Kanäle, daher muss der Name auf eines von {kinds} enden.</translation></message>
<message><source>{output} would overwrite the elevation, “{layer}”. Choose another name.</source><translation>{output} würde das Höhenmodell „{layer}“ überschreiben. Wählen Sie einen anderen Namen.</translation></message>
<message><source>{output} would overwrite the input “{layer}”. Choose another name.</source><translation>{output} würde die Eingabe „{layer}“ überschreiben. Wählen Sie einen anderen Namen.</translation></message>
<message><source>{output} would overwrite the raster “{layer}”.</source><translation>{output} würde das Raster „{layer}“ überschreiben.</translation></message>
<message><source>{output} would replace all of “{path}”, with its layer “{layer}”. Choose another name.</source><translation>{output} würde „{path}“ ganz ersetzen, samt dem Layer „{layer}“. Wählen Sie einen anderen Namen.</translation></message>
<message><source>{output}: a .{extension} file cannot be written with all of this result's values and its CRS. Save it as .{default}.</source><translation>{output}: Eine .{extension}-Datei lässt sich nicht mit allen Werten und dem KBS dieses Ergebnisses schreiben. Speichern Sie es als .{default}.</translation></message>
<message><source>{output}: the name must end in one of {kinds}.</source><translation>{output}: Der Name muss auf eines von {kinds} enden.</translation></message>
<message><source>{output}: “{old}” is open in QGIS or another program, and cannot be replaced. The new result is “{new}”.</source><translation>{output}: „{old}“ ist in QGIS oder einem anderen Programm geöffnet und kann nicht ersetzt werden. Das neue Ergebnis ist „{new}“.</translation></message>
<message><source>{output}: “{path}” is read-only, or is no place for a file.</source><translation>{output}: „{path}“ ist schreibgeschützt oder kein Ort für eine Datei.</translation></message>
<message><source>{parameter} comes from an expression, which cannot be written to.</source><translation>{parameter} stammt aus einem Ausdruck, in den nicht geschrieben werden kann.</translation></message>
<message><source>{parameter} is set to {chosen}, but the file gives {stated} for {band}. To follow the file, choose Automatic.</source><translation>{parameter} steht auf {chosen}, die Datei nennt für {band} aber {stated}. Wählen Sie Automatisch, um der Datei zu folgen.</translation></message>
<message><source>{parameter}: choose a field of “{layer}”.</source><translation>{parameter}: Wählen Sie ein Feld von „{layer}“.</translation></message>
<message><source>{parameter}: choose a field of “{layer}”. It may be {fields}.</source><translation>{parameter}: Wählen Sie ein Feld von „{layer}“. In Frage kommt {fields}.</translation></message>
<message><source>{parameter}: no field of “{layer}” looks like a level. Choose one.</source><translation>{parameter}: Kein Feld von „{layer}“ sieht wie ein Wasserstand aus. Wählen Sie eines.</translation></message>
<message><source>{parameter}: {band} is read in {unit} by {origin}, with {offset} m added.</source><translation>{parameter}: {band} wird gemäß {origin} in {unit} gelesen, zuzüglich {offset} m.</translation></message>
<message><source>{parameter}: “{field}” is read in {unit}.</source><translation>{parameter}: „{field}“ wird in {unit} gelesen.</translation></message>
<message><source>{parameter}: “{layer}” has no field “{field}”.</source><translation>{parameter}: „{layer}“ hat kein Feld „{field}“.</translation></message>
<message><source>{parameter}: “{path}” is not a picture that can be read.</source><translation>{parameter}: „{path}“ ist kein lesbares Bild.</translation></message>
<message><source>{problem} Feature ids: {names}.</source><translation>{problem} Objektkennungen: {names}.</translation></message>
<message><source>{rate} frames a second</source><translation>{rate} Bilder je Sekunde</translation></message>
<message><source>{seen} within {range}</source><translation>{seen} bis {range}</translation></message>
<message><source>{seen}: {sites}</source><translation>{seen}: {sites}</translation></message>
<message><source>{source} gives no usable {parameter}, so the fixed value ({value}) is used.</source><translation>{source} liefert kein brauchbares {parameter}; daher gilt der feste Wert ({value}).</translation></message>
<message><source>{source} gives no usable {parameter}.</source><translation>{source} liefert kein brauchbares {parameter}.</translation></message>
<message><source>{time}, solar time</source><translation>{time}, Sonnenzeit</translation></message>
<message><source>{value} at {height} m above sea level, range {range} km, tilt {tilt}°</source><translation>{value} in {height} m über dem Meer, Entfernung {range} km, Elevation {tilt}°</translation></message>
<message><source>{value} is neither true nor false</source><translation>{value} ist weder true noch false</translation></message>
<message><source>{value} is not a colour</source><translation>{value} ist keine Farbe</translation></message>
<message><source>{value} is not a dict of numbers, lists and colours</source><translation>{value} ist kein dict aus Zahlen, Listen und Farben</translation></message>
<message><source>{value} is not a direction such as 270, SE or 50;110</source><translation>{value} ist keine Richtung wie 270, SE oder 50;110</translation></message>
<message><source>{value} is not a number</source><translation>{value} ist keine Zahl</translation></message>
<message><source>{value} is not a time of day such as 18:00</source><translation>{value} ist keine Uhrzeit wie 18:00</translation></message>
<message><source>{value} is not a time such as 2024-05-31 18:00</source><translation>{value} ist keine Zeit wie 2024-05-31 18:00</translation></message>
<message><source>{value} is not a time zone such as CET or +01:00</source><translation>{value} ist keine Zeitzone wie MEZ oder +01:00</translation></message>
<message><source>{value} is not a unit of length</source><translation>{value} ist keine Längeneinheit</translation></message>
<message><source>{value} is not a weather code such as -RA or +TSRA</source><translation>{value} ist kein Wettercode wie -RA oder +TSRA</translation></message>
<message><source>{value} is not a {kind} layer</source><translation>{value} ist kein Layer der Art {kind}</translation></message>
<message><source>{value} is not between {low} and {high}</source><translation>{value} liegt nicht zwischen {low} und {high}</translation></message>
<message><source>{value} is not one of {options}</source><translation>{value} ist keines von {options}</translation></message>
<message><source>{value} is not text</source><translation>{value} ist kein Text</translation></message>
<message><source>{value} marks a gap</source><translation>{value} kennzeichnet eine Lücke</translation></message>
<message><source>{value} may be one number or two; separate numbers with semicolons</source><translation>{value} kann eine Zahl oder zwei sein; trennen Sie Zahlen mit Semikolons</translation></message>
<message><source>{value} may be {readings}; write the year first, with four digits</source><translation>{value} kann {readings} sein; schreiben Sie das Jahr vierstellig an den Anfang</translation></message>
<message><source>{value} may be {small} or {large}; write no mark between thousands</source><translation>{value} kann {small} oder {large} sein; schreiben Sie kein Tausendertrennzeichen</translation></message>
<message><source>{why}. {label} takes a number between {low} and {high}.</source><translation>{why}. {label} nimmt eine Zahl zwischen {low} und {high}.</translation></message>
<message><source>{zone} may be {readings}; write the offset in its place</source><translation>{zone} kann {readings} sein; schreiben Sie stattdessen die Abweichung von UTC</translation></message>
<message><source>“{field}” is read in feet, as it rises in a transponder's steps of 25. To change that, choose the unit of its heights.</source><translation>„{field}“ wird in Fuß gelesen, da es in den 25er-Stufen eines Transponders steigt. Um das zu ändern, wählen Sie die Einheit der Höhen.</translation></message>
<message><source>“{layer}” cannot be edited.</source><translation>„{layer}“ lässt sich nicht bearbeiten.</translation></message>
<message><source>“{layer}” cannot be read as numbers.</source><translation>„{layer}“ lässt sich nicht als Zahlen lesen.</translation></message>
<message><source>“{layer}” gives {parameters}.</source><translation>„{layer}“ liefert {parameters}.</translation></message>
<message><source>“{layer}” has an elevation scale of 0.</source><translation>„{layer}“ hat den Höhenmaßstab 0.</translation></message>
<message><source>“{layer}” has more than {limit} tiles in one place. Take a smaller area.</source><translation>„{layer}“ hat an einer Stelle mehr als {limit} Kacheln. Nehmen Sie ein kleineres Gebiet.</translation></message>
<message><source>“{layer}” has no CRS, so it is taken to be in {crs}, like the features.</source><translation>„{layer}“ hat kein KBS; angenommen wird {crs}, wie bei den Objekten.</translation></message>
<message><source>“{layer}” has no CRS, so it is taken to be in {crs}, like the project.</source><translation>„{layer}“ hat kein KBS, daher wird wie im Projekt {crs} angenommen.</translation></message>
<message><source>“{layer}” has no CRS, so it is taken to be in {crs}.</source><translation>„{layer}“ hat kein KBS und gilt daher als in {crs}.</translation></message>
<message><source>“{layer}” has no CRS. Set the model's.</source><translation>„{layer}“ hat kein KBS. Setzen Sie das des Modells.</translation></message>
<message><source>“{layer}” has no band {number}.</source><translation>„{layer}“ hat keinen Kanal {number}.</translation></message>
<message><source>“{layer}” has no camera {id}.</source><translation>„{layer}“ hat keine Kamera {id}.</translation></message>
<message><source>“{layer}” has no field of times such as 2024-05-31 18:00. A spreadsheet's serial numbers must be saved as dates.</source><translation>„{layer}“ hat kein Feld mit Zeiten wie 2024-05-31 18:00. Serielle Zahlen einer Tabellenkalkulation müssen als Datum gespeichert werden.</translation></message>
<message><source>“{layer}” has no geometry. Choose a layer under {parameter}.</source><translation>„{layer}“ hat keine Geometrie. Wählen Sie einen Layer unter {parameter}.</translation></message>
<message><source>“{layer}” has no group of depths or water levels. Its groups are: {names}.</source><translation>„{layer}“ hat keine Gruppe mit Tiefen oder Wasserständen. Seine Gruppen sind: {names}.</translation></message>
<message><source>“{layer}” has no polygons.</source><translation>„{layer}“ hat keine Polygone.</translation></message>
<message><source>“{layer}” has no position on the map, as is usual for a radar's polar sweep or a plain picture. Use a gridded product, or georeference it.</source><translation>„{layer}“ hat keine Lage auf der Karte, wie bei einem polaren Radarumlauf oder einem einfachen Bild üblich. Verwenden Sie ein gerastertes Produkt oder georeferenzieren Sie es.</translation></message>
<message><source>“{layer}” has no readings in “{field}”.</source><translation>„{layer}“ hat in „{field}“ keine Messwerte.</translation></message>
<message><source>“{layer}” has no readings.</source><translation>„{layer}“ hat keine Messwerte.</translation></message>
<message><source>“{layer}” has no track with two usable positions.</source><translation>„{layer}“ hat keine Spur mit zwei brauchbaren Positionen.</translation></message>
<message><source>“{layer}” has one band, and wind takes two. Choose a second raster.</source><translation>„{layer}“ hat einen Kanal, Wind braucht zwei. Wählen Sie ein zweites Raster.</translation></message>
<message><source>“{layer}” has over {most} km of lines and outlines. Filter it to the area.</source><translation>„{layer}“ hat über {most} km Linien und Umrisse. Filtern Sie den Layer auf das Gebiet.</translation></message>
<message><source>“{layer}” has two levels at {time}: {first} m and {second} m.</source><translation>„{layer}“ hat für {time} zwei Wasserstände: {first} m und {second} m.</translation></message>
<message><source>“{layer}” holds several gauges in “{field}”: {names}. Enter one as Gauge, or take Gauge from a field of the source.</source><translation>„{layer}“ enthält in „{field}“ mehrere Pegel: {names}. Geben Sie einen als Pegel ein, oder nehmen Sie den Pegel aus einem Feld der Quelle.</translation></message>
<message><source>“{layer}” is a temporary layer, which a layer definition cannot carry to another project. Save it to a file first.</source><translation>„{layer}“ ist ein temporärer Layer, den eine Layerdefinition nicht in ein anderes Projekt mitnehmen kann. Speichern Sie ihn zuerst in einer Datei.</translation></message>
<message><source>“{layer}” is in {band} by its band, but in {crs} by its vertical CRS.</source><translation>„{layer}“ liegt laut seinem Kanal in {band} vor, laut seinem vertikalen KBS aber in {crs}.</translation></message>
<message><source>“{layer}” is in {stated} by {origin}, but is read in {used} by {setting}.</source><translation>„{layer}“ liegt laut {origin} in {stated} vor, wird aber gemäß {setting} in {used} gelesen.</translation></message>
<message><source>“{layer}” is in “{unit}”, which is not a unit of height.</source><translation>„{layer}“ liegt in „{unit}“ vor, und das ist keine Höheneinheit.</translation></message>
<message><source>“{layer}” is not a {effect} effect.</source><translation>„{layer}“ ist kein Effekt {effect}.</translation></message>
<message><source>“{layer}” is read in cells of {cell} m.</source><translation>„{layer}“ wird in Zellen von {cell} m gelesen.</translation></message>
<message><source>“{layer}” is the terrain.</source><translation>„{layer}“ ist das Gelände.</translation></message>
<message><source>“{layer}” is too small or too far away to see.</source><translation>„{layer}“ ist zu klein oder zu weit entfernt, um sichtbar zu sein.</translation></message>
<message><source>“{layer}” may be in {first} or in {second}.</source><translation>„{layer}“ kann in {first} oder in {second} vorliegen.</translation></message>
<message><source>“{layer}” may hold dBZ or a rain rate.</source><translation>„{layer}“ kann dBZ oder eine Regenrate enthalten.</translation></message>
<message><source>“{layer}” needs one radar file or folder for this.</source><translation>„{layer}“ braucht dafür eine Radardatei oder einen Ordner.</translation></message>
<message><source>“{layer}” reaches no ground at these times.</source><translation>„{layer}“ erreicht zu diesen Zeiten keinen Boden.</translation></message>
<message><source>“{layer}” reads a table that has been removed from the project. Load the table again, and add the effect to it.</source><translation>„{layer}“ liest eine Tabelle, die aus dem Projekt entfernt wurde. Laden Sie die Tabelle erneut und fügen Sie ihr den Effekt hinzu.</translation></message>
<message><source>“{layer}”, field “{field}”, feature {id}: {cause}.</source><translation>„{layer}“, Feld „{field}“, Objekt {id}: {cause}.</translation></message>
<message><source>“{layer}”, field “{field}”, line {id}: {cause}.</source><translation>„{layer}“, Feld „{field}“, Zeile {id}: {cause}.</translation></message>
<message><source>“{layer}”: the fields “{x}” and “{y}” do not hold decimal degrees.</source><translation>„{layer}“: Die Felder „{x}“ und „{y}“ enthalten keine Dezimalgrad.</translation></message>
<message><source>“{path}” cannot be read as a table: {cause}.</source><translation>„{path}“ lässt sich nicht als Tabelle lesen: {cause}.</translation></message>
<message><source>“{path}” could not be written as a picture.</source><translation>„{path}“ konnte nicht als Bild geschrieben werden.</translation></message>
<message><source>“{path}” could not be written whole. The disk may be full.</source><translation>„{path}“ konnte nicht vollständig geschrieben werden. Der Datenträger ist vielleicht voll.</translation></message>
<message><source>“{path}” holds more than {limit} files. Choose a folder with fewer.</source><translation>„{path}“ enthält mehr als {limit} Dateien. Wählen Sie einen Ordner mit weniger.</translation></message>
<message><source>“{path}” holds no radar files.</source><translation>„{path}“ enthält keine Radardateien.</translation></message>
<message><source>“{path}” is larger than {limit} MB. Save a shorter period.</source><translation>„{path}“ ist größer als {limit} MB. Speichern Sie einen kürzeren Zeitraum.</translation></message>
<message><source>“{path}” is not a program. Correct or clear the ffmpeg setting under Settings &gt; Options &gt; Processing &gt; Providers &gt; Effects 3D.</source><translation>„{path}“ ist kein Programm. Korrigieren oder leeren Sie die ffmpeg-Einstellung unter Einstellungen &gt; Optionen &gt; Verarbeitung &gt; Datenanbieter &gt; Effects 3D.</translation></message>
<message><source>“{wanted}” is not among the radar's fields, which are {fields}.</source><translation>„{wanted}“ ist nicht unter den Feldern des Radars: {fields}.</translation></message>
</context>
</TS>
