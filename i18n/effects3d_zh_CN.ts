<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Model-translated, and not reviewed by a native speaker. -->
<TS version="2.1" language="zh_CN">
<context>
<name>effects3d</name>
<message><source> or </source><translation>或</translation></message>
<message><source>0.03 m in X band, 0.1 m in S band.</source><translation>X 波段为 0.03 m，S 波段为 0.1 m。</translation></message>
<message><source>1 is the file's own, and 0 holds it at its start.</source><translation>1 为文件本身的速度，0 停在起点。</translation></message>
<message><source>1 m/s</source><translation>1 m/s</translation></message>
<message><source>1 site</source><translation>1 个站点</translation></message>
<message><source>1 where that site looks across a void.</source><translation>该站点视线穿过数据空洞处为 1。</translation></message>
<message><source>10 dBZ, or all</source><translation>10 dBZ 或全部</translation></message>
<message><source>2 asks for double coverage, which outlasts the failure of any one site.</source><translation>2 表示双重覆盖，任一站点失效后仍有覆盖。</translation></message>
<message><source>2 m above the source</source><translation>高于水源 2 m</translation></message>
<message><source>2 sites</source><translation>2 个站点</translation></message>
<message><source>3 sites</source><translation>3 个站点</translation></message>
<message><source>3D pictures</source><translation>三维图片</translation></message>
<message><source>3D view</source><translation>三维视图</translation></message>
<message><source>3D view {number}</source><translation>三维视图 {number}</translation></message>
<message><source>4 or more sites</source><translation>4 个及以上站点</translation></message>
<message><source>4K, 4 mm</source><translation>4K，4 mm</translation></message>
<message><source>9.81 falls freely; negative is buoyant.</source><translation>9.81 为自由落体；负值表示上浮。</translation></message>
<message><source>900 m or fog top</source><translation>900 m 或雾顶</translation></message>
<message><source>A .glb or .gltf file that replaces the marker.</source><translation>用于替代标记的 .glb 或 .gltf 文件。</translation></message>
<message><source>A .glb or .gltf file, for points. Without one, a box stands in.</source><translation>用于点的 .glb 或 .gltf 文件。未设置时以长方体代替。</translation></message>
<message><source>A 1/2.8-inch sensor's is about 5.4 mm.</source><translation>1/2.8 英寸传感器约为 5.4 mm。</translation></message>
<message><source>A DEM or terrain tiles, in any CRS. The layer's elevation properties give the band, scale and offset. Without one, the ground is the project's.</source><translation>任意坐标系的 DEM 或地形瓦片。波段、比例和偏移取自图层的高程属性。留空则使用工程的地形。</translation></message>
<message><source>A beacon's area, and a column's height, are in proportion to it.</source><translation>信标的面积和光柱的高度与其成正比。</translation></message>
<message><source>A building counts once any part of it is reached, and a road by its length on that ground. Floor levels and bridges are not known. Areas are counted every {cell} m, and times are those of the steps.</source><translation>建筑只要有任何部分被波及即计入，道路按其在该地面上的长度计。楼面高度和桥梁未知。面积每 {cell} m 统计一次，时间为各步的时间。</translation></message>
<message><source>A camera this far inside a building is taken to hang on its outside.</source><translation>位于建筑内此距离以内的摄像机视为挂在外墙上。</translation></message>
<message><source>A dict, by the names that the code declares.</source><translation>字典，键为代码中声明的名称。</translation></message>
<message><source>A dome is all the air that is seen; a fan, the beam alone.</source><translation>穹顶表示全部可见空域；扇面仅表示波束。</translation></message>
<message><source>A face is seen where the line from a lens to it clears the terrain and any obstacles, and lies within that camera's picture and range. Its density is the focal length in pixels divided by its distance along the camera's axis. The named densities are those of IEC 62676-4.</source><translation>若镜头到人脸的连线不被地形和障碍物遮挡，且位于该摄像机的画面和距离之内，则人脸可见。像素密度等于以像素计的焦距除以沿光轴的距离。命名的密度取自 IEC 62676-4。</translation></message>
<message><source>A field may hold OpenStreetMap's oneway values. Automatic is forward, or both ways where a field is blank.</source><translation>字段可使用 OpenStreetMap 的 oneway 值。自动为正向，字段为空时为双向。</translation></message>
<message><source>A field or an expression, in metres. Without one: the height at which the layer is extruded, else its fields height and levels, at 3 m a level.</source><translation>字段或表达式，单位为米。未设置时使用图层的拉伸高度，其次使用字段 height 和 levels（每层 3 m）。</translation></message>
<message><source>A file could not be written: {error}</source><translation>无法写入文件：{error}</translation></message>
<message><source>A film runs to here; a picture shows this span.</source><translation>视频播放到此时刻；图片显示此时间段。</translation></message>
<message><source>A fix that only a higher speed would reach is left out.</source><translation>需要更高速度才能到达的定位点会被跳过。</translation></message>
<message><source>A flood needs terrain.</source><translation>洪水需要地形。</translation></message>
<message><source>A flood or a fire, with its buildings, roads and named assets.</source><translation>一个洪水或火灾效果，及其建筑、道路和命名设施。</translation></message>
<message><source>A flood's readings, with a cursor at the map time.</source><translation>洪水的水位读数，游标位于地图时间。</translation></message>
<message><source>A frame could not be stored as JPEG.</source><translation>无法将某一帧存储为 JPEG。</translation></message>
<message><source>A generated ripple's length, or the width of the picture.</source><translation>生成的涟漪长度，或图片的宽度。</translation></message>
<message><source>A geometry whose Z is 0 throughout lies on the ground.</source><translation>Z 值全为 0 的几何贴在地面上。</translation></message>
<message><source>A height above drainage takes one stage for all its cells.</source><translation>相对河道高度栅格的所有像元只能使用同一个涨水高度。</translation></message>
<message><source>A kept site exists already. A field can say which do.</source><translation>保留的站点是已有站点，可由字段指定。</translation></message>
<message><source>A layer was removed from the project while it was being drawn.</source><translation>绘制过程中有图层被移出工程。</translation></message>
<message><source>A line every 30° from true north, which is red.</source><translation>自真北（红色）起每 30° 一条线。</translation></message>
<message><source>A line for each spell in which the same sensors see a track.</source><translation>同一组传感器看到轨迹的每个时段对应一条线。</translation></message>
<message><source>A list of the beam's elevation angles.</source><translation>波束仰角列表。</translation></message>
<message><source>A list, measured from the same base as the target height.</source><translation>列表，起算基准与目标高度相同。</translation></message>
<message><source>A live picture is this far behind the last fix, so that it can move smoothly.</source><translation>实时画面比最新定位点滞后这么久，以便平滑移动。</translation></message>
<message><source>A loop runs this many times as fast as life.</source><translation>循环回放相对真实速度的倍数。</translation></message>
<message><source>A made-up storm</source><translation>虚构的风暴</translation></message>
<message><source>A maximum or a top takes a cell's greatest gate. The others take the mean.</source><translation>最大值和顶高取像元内最大的距离库，其他产品取平均值。</translation></message>
<message><source>A mesh from a hydraulic model, or a raster of depths with a band for each time. It replaces every level.</source><translation>水力模型的网格，或每个时刻一个波段的水深栅格。它取代所有水位。</translation></message>
<message><source>A mesh or a quantized mesh in place of the elevation, or 3D Tiles or a point cloud on top of it.</source><translation>替代高程的网格或量化网格，或叠加其上的 3D Tiles 或点云。</translation></message>
<message><source>A model effect whose meshes block the view.</source><translation>其网格会遮挡视线的模型效果。</translation></message>
<message><source>A particle's width.</source><translation>粒子的宽度。</translation></message>
<message><source>A picture or a video file, projected onto what the camera sees.</source><translation>投影到摄像机可见范围上的图片或视频文件。</translation></message>
<message><source>A picture that tiles, with green up. Without one, ripples are generated.</source><translation>可平铺的图片，绿色通道朝上。未设置时自动生成涟漪。</translation></message>
<message><source>A plain disc covers the whole range, and says nothing of what the radar sees.</source><translation>简单圆盘覆盖整个距离，不表示雷达实际可见的范围。</translation></message>
<message><source>A plain disc ignores terrain, so it can be coloured only by site or by overlap.</source><translation>简单圆盘忽略地形，因此只能按站点或重叠着色。</translation></message>
<message><source>A plot of each path, with the ray and its Fresnel zone.</source><translation>每条路径的剖面图，含射线及其菲涅耳区。</translation></message>
<message><source>A point's time, or that at which a line starts.</source><translation>点的时间，或线的起始时间。</translation></message>
<message><source>A proposed site has a range of {range} m and a mast of {mast} m.</source><translation>建议站点的距离为 {range} m，塔高为 {mast} m。</translation></message>
<message><source>A radar or camera effect.</source><translation>雷达或摄像机效果。</translation></message>
<message><source>A radar stands outside the CRS.</source><translation>有雷达位于坐标系范围之外。</translation></message>
<message><source>A radio signal needs one target height, above the ground.</source><translation>无线电信号需要一个离地的目标高度。</translation></message>
<message><source>A radio signal needs terrain.</source><translation>无线电信号需要地形。</translation></message>
<message><source>A raster of water heights, such as a model's. It replaces the level.</source><translation>水面高程栅格，例如模型的输出。它将取代水位。</translation></message>
<message><source>A raster of your own. A cell is wet where it is less than the stage.</source><translation>您自己的栅格。其值小于涨水高度的像元被淹没。</translation></message>
<message><source>A report holds at most {most} sites, and there are {count}. Filter the layer.</source><translation>一份报告最多包含 {most} 个站点，现有 {count} 个。请过滤图层。</translation></message>
<message><source>A ring every {ring} m from the middle of the view.</source><translation>自视图中心起每 {ring} m 一个圆环。</translation></message>
<message><source>A row for each site and bearing.</source><translation>每个站点的每个方位一行。</translation></message>
<message><source>A row for each time.</source><translation>每个时刻一行。</translation></message>
<message><source>A row for each track.</source><translation>每条轨迹一行。</translation></message>
<message><source>A satellite's, for the whole feature. It gives the intensity.</source><translation>卫星测得的整个要素的值，用于推算强度。</translation></message>
<message><source>A second QGIS is drawing each effect. Your project stays as it is.</source><translation>另一个 QGIS 正在绘制每种效果。您的工程保持不变。</translation></message>
<message><source>A sky with a sun and haze, in 3D views.</source><translation>在三维视图中显示带太阳和薄雾的天空。</translation></message>
<message><source>A spot counts as covered where a face this high above it is seen.</source><translation>某处上方此高度的人脸可见时，该处即计为已覆盖。</translation></message>
<message><source>A stage needs river lines. For points and polygons, give a level.</source><translation>涨水高度需要河流线。点和面请给出水位。</translation></message>
<message><source>A sweep has more than {limit} gates.</source><translation>某个扫描的距离库超过 {limit} 个。</translation></message>
<message><source>A sweep turns full circle, or swings within a sector.</source><translation>扫描线整圈旋转，或在扇区内摆动。</translation></message>
<message><source>A table of levels over time, which follows the temporal controller.</source><translation>水位随时间变化的表，跟随时间控制器。</translation></message>
<message><source>A target is seen where the line from an antenna to it clears the terrain and any obstacles, and lies within that radar's range, sector and elevations. Lines follow geodesics over every cell of the elevation. Refraction is modelled by an earth that is larger by each site's earth factor; 1.33 is the standard atmosphere.</source><translation>若天线到目标的连线不被地形和障碍物遮挡，且位于该雷达的距离、扇区和仰角之内，则目标可见。视线沿测地线经过高程的每个像元。折射用按各站点地球半径系数放大的地球来模拟；1.33 为标准大气。</translation></message>
<message><source>A text file in place of a table, such as a USGS .rdb file.</source><translation>代替表的文本文件，例如 USGS 的 .rdb 文件。</translation></message>
<message><source>A timed point or line, after its time.</source><translation>带时间的点或线，自其时间起算。</translation></message>
<message><source>A track with no heights runs on the ground, at the target height.</source><translation>没有高度的轨迹沿地面、以目标高度行进。</translation></message>
<message><source>A true bearing that makes a polygon a river.</source><translation>真方位角，设置后多边形成为河流。</translation></message>
<message><source>A vertical section stands on each line.</source><translation>每条线上竖立一个垂直剖面。</translation></message>
<message><source>A void was bridged.</source><translation>已跨接一处空洞。</translation></message>
<message><source>A volume, a sweep, or a folder of them.</source><translation>一个体扫、一个扫描，或包含它们的文件夹。</translation></message>
<message><source>Above 1, highlights are smaller than on real water. Below 1, they are wider.</source><translation>大于 1 时高光比真实水面小，小于 1 时更宽。</translation></message>
<message><source>Above 1, there is no lightning.</source><translation>大于 1 时不显示闪电。</translation></message>
<message><source>Above a polygon's lowest ground or the ground at a station. If it is not set, it lies on the fog top. With neither set, both are 900 m above the highest ground.</source><translation>自多边形内最低地面或观测站地面起算。未设置时位于雾顶。两者均未设置时，都位于最高地面之上 900 m。</translation></message>
<message><source>Above sea level</source><translation>海拔</translation></message>
<message><source>Above sea level.</source><translation>高于海平面。</translation></message>
<message><source>Above the ground</source><translation>高于地面</translation></message>
<message><source>Above the ground or the geometry's Z, such as a roof's.</source><translation>高于地面或几何的 Z 值，例如屋顶。</translation></message>
<message><source>Above the ground, for a line with no Z.</source><translation>离地高度，用于没有 Z 值的线。</translation></message>
<message><source>Above the ground, or above the geometry's Z.</source><translation>高于地面，或高于几何的 Z 值。</translation></message>
<message><source>Above the ground, or above the point's Z.</source><translation>高于地面，或高于点的 Z 值。</translation></message>
<message><source>Above this angle lies the cone of silence.</source><translation>此角度以上为顶空盲区。</translation></message>
<message><source>Access summary</source><translation>可见性汇总</translation></message>
<message><source>Accumulated rain</source><translation>累积降雨</translation></message>
<message><source>Accumulated rain needs a folder with volumes at most {minutes} minutes apart.</source><translation>累积降雨需要一个文件夹，其中体扫的间隔不超过 {minutes} 分钟。</translation></message>
<message><source>Add Beam Blockage</source><translation>添加波束遮挡</translation></message>
<message><source>Add Rain</source><translation>添加降雨</translation></message>
<message><source>Add This View</source><translation>添加此视图</translation></message>
<message><source>Add effect</source><translation>添加效果</translation></message>
<message><source>Add {effect} Effect</source><translation>添加{effect}效果</translation></message>
<message><source>Add {effect} to the Whole Scene</source><translation>为整个场景添加{effect}</translation></message>
<message><source>Added to the level, wherever that comes from.</source><translation>叠加到水位上，无论水位来自何处。</translation></message>
<message><source>Adds a weather effect that rains as the radar measured.</source><translation>添加一个按雷达测量值降雨的天气效果。</translation></message>
<message><source>After the time 0.</source><translation>自时刻 0 起算。</translation></message>
<message><source>Air surveillance, 60 km</source><translation>空中监视，60 km</translation></message>
<message><source>Aircraft</source><translation>飞机</translation></message>
<message><source>Alarm</source><translation>警报</translation></message>
<message><source>All at once</source><translation>同时播放全部</translation></message>
<message><source>All but the geometry sit in the middle of a line or polygon. A sphere sends particles every way, and the others within the cone.</source><translation>除“沿几何”外，其余形状位于线或多边形的中心。球体向各方向发射粒子，其余在锥角内发射。</translation></message>
<message><source>All falls as snow above this height in the terrain's datum, and melts in the 300 m below.</source><translation>高于此高程（地形基准）时全部为雪，在其下 300 m 内融化。</translation></message>
<message><source>All files</source><translation>所有文件</translation></message>
<message><source>All ground that lies below the water and is connected to its source counts as flooded. This maps terrain, and is no hydraulic model.</source><translation>低于水面且与水源相连的所有地面均计为淹没。这是对地形的映射，不是水力模型。</translation></message>
<message><source>All round</source><translation>全向</translation></message>
<message><source>All sources follow gauge {name}, although their levels differ. If they are different gauges, take Gauge from a field.</source><translation>所有水源都跟随水位站 {name}，但它们的“水位”各不相同。若它们是不同的水位站，请从字段获取“水位站”。</translation></message>
<message><source>Allowed area</source><translation>允许区域</translation></message>
<message><source>Along a line</source><translation>沿线飞行</translation></message>
<message><source>Along a line that has no times.</source><translation>用于没有时间的线。</translation></message>
<message><source>Along a line. Without one, its M values are its times.</source><translation>沿线的速度。留空则以 M 值作为时间。</translation></message>
<message><source>Along the antenna's axis.</source><translation>沿天线轴向。</translation></message>
<message><source>Along the axis.</source><translation>沿轴线方向。</translation></message>
<message><source>Along the geometry</source><translation>沿几何</translation></message>
<message><source>Along the heading.</source><translation>沿朝向方向。</translation></message>
<message><source>Altitude</source><translation>海拔高度</translation></message>
<message><source>Altitude of the slice (m)</source><translation>切片的海拔 (m)</translation></message>
<message><source>Always turns</source><translation>始终旋转</translation></message>
<message><source>Amber</source><translation>琥珀色</translation></message>
<message><source>Amplitude</source><translation>振幅</translation></message>
<message><source>An AVI file holds 2 GB, so the film is in {count} files, up to “{path}”.</source><translation>一个 AVI 文件最多容纳 2 GB，因此视频分为 {count} 个文件，最后一个是“{path}”。</translation></message>
<message><source>An MP4 with an odd width or height does not play in some programs. For those, make both even.</source><translation>宽度或高度为奇数的 MP4 在某些程序中无法播放。如需使用这些程序，请将两者都设为偶数。</translation></message>
<message><source>An amount in each cell, such as people, or a density if its unit is one. The band that the layer shows is read, and its sum is kept when it is resampled.</source><translation>每个像元中的数量（如人口）；若单位为密度则按密度处理。读取图层显示的波段，重采样时总和不变。</translation></message>
<message><source>An animation's name or number. Blank is the first, and * plays all at once.</source><translation>动画的名称或编号。留空为第一个，* 同时播放全部。</translation></message>
<message><source>An antenna is not between {low} and {high} m above the ground, which is the model's range. Its loss is less sure.</source><translation>有天线的离地高度不在模型适用的 {low} 至 {high} m 之间，其损耗不太可靠。</translation></message>
<message><source>An arc joins a line's two ends. Automatic draws arcs for a table.</source><translation>弧线连接线的两端。自动时为表格绘制弧线。</translation></message>
<message><source>An automatic one shrinks where tracks crowd together.</source><translation>自动值在轨迹密集处缩小。</translation></message>
<message><source>An automatic speed shows at every distance. A negative one runs backward.</source><translation>自动速度在任何距离都看得出。负值反向流动。</translation></message>
<message><source>An automatic width shrinks where lines crowd together.</source><translation>自动宽度在线密集处变窄。</translation></message>
<message><source>An effect alone takes its default settings.</source><translation>仅选效果时使用其默认设置。</translation></message>
<message><source>Animation</source><translation>动画</translation></message>
<message><source>Antenna altitude</source><translation>天线海拔</translation></message>
<message><source>Antenna gain</source><translation>天线增益</translation></message>
<message><source>Anticlockwise</source><translation>逆时针</translation></message>
<message><source>Arc</source><translation>弧线</translation></message>
<message><source>Arc height</source><translation>弧高</translation></message>
<message><source>Arcs</source><translation>弧线</translation></message>
<message><source>Area</source><translation>面积</translation></message>
<message><source>Area reached</source><translation>波及面积</translation></message>
<message><source>Area reached (km²)</source><translation>波及面积（km²）</translation></message>
<message><source>Area to cover</source><translation>需覆盖的区域</translation></message>
<message><source>Areas are counted every</source><translation>面积统计间距</translation></message>
<message><source>Arrival classes</source><translation>到达时间分级</translation></message>
<message><source>Arrival time</source><translation>到达时间</translation></message>
<message><source>Arrival time needs a series, gauges or a model's results over time.</source><translation>到达时间需要时间序列、水位站或随时间变化的模型结果。</translation></message>
<message><source>Arrives after {range}</source><translation>{range} 后到达</translation></message>
<message><source>Arrow</source><translation>箭头</translation></message>
<message><source>Arrows</source><translation>箭头</translation></message>
<message><source>As a share of the arc's length.</source><translation>占弧长的比例。</translation></message>
<message><source>As in the file</source><translation>同文件</translation></message>
<message><source>As is usual</source><translation>常用值</translation></message>
<message><source>At 100, a particle shines and hides nothing. At 0, daylight lights it.</source><translation>为 100 时粒子自发光且不遮挡；为 0 时由日光照亮。</translation></message>
<message><source>At most this many are proposed, evenly spread over the allowed area.</source><translation>最多建议这么多个，均匀分布在允许区域内。</translation></message>
<message><source>At most {limit} cameras can have a picture.</source><translation>最多 {limit} 台摄像机可以设置图片。</translation></message>
<message><source>At street level. A see-through one keeps some of the building's own.</source><translation>街面处的颜色。半透明时保留部分建筑本色。</translation></message>
<message><source>At the antenna. 43 dBm is 20 W.</source><translation>天线处的功率。43 dBm 即 20 W。</translation></message>
<message><source>At the height below, and above it.</source><translation>下方所设高度及以上的颜色。</translation></message>
<message><source>At the start.</source><translation>开始时的值。</translation></message>
<message><source>Automatic</source><translation>自动</translation></message>
<message><source>Automatic counts from the gauges' zeros, unless those lie below the terrain's river.</source><translation>自动时从水位站零点起算，除非零点低于地形中的河面。</translation></message>
<message><source>Automatic takes it from the field's name, or from a transponder's steps.</source><translation>自动时根据字段名或应答机的步长判断。</translation></message>
<message><source>Automatic takes the unit that the field's name states, or else metres.</source><translation>自动时采用字段名中的单位，否则为米。</translation></message>
<message><source>Automatic takes the unit that the file states, or else that of its CRS.</source><translation>自动采用文件声明的单位，否则采用其坐标参照系的单位。</translation></message>
<message><source>Automatic takes the unit that the table states, or else metres.</source><translation>“自动”采用表中注明的单位，否则为米。</translation></message>
<message><source>Azimuth</source><translation>方位角</translation></message>
<message><source>Backward</source><translation>反向</translation></message>
<message><source>Band colours</source><translation>分级颜色</translation></message>
<message><source>Bands</source><translation>分级</translation></message>
<message><source>Bands rise and stripes run this fast. A negative speed turns them round.</source><translation>光带上升和条纹移动的速度。负值使其反向。</translation></message>
<message><source>Barriers</source><translation>阻隔带</translation></message>
<message><source>Base map</source><translation>底图</translation></message>
<message><source>Beacon</source><translation>信标</translation></message>
<message><source>Beam and volume</source><translation>波束与空域</translation></message>
<message><source>Beam blockage</source><translation>波束遮挡</translation></message>
<message><source>Beam width</source><translation>波束宽度</translation></message>
<message><source>Bearing</source><translation>方位</translation></message>
<message><source>Bearing step</source><translation>方位步长</translation></message>
<message><source>Bearings are true. A grey rim marks lines that meet a void or leave the elevation.</source><translation>方位为真方位。灰色边缘表示视线遇到数据空洞或超出高程数据范围。</translation></message>
<message><source>Behind a void</source><translation>位于数据空洞之后</translation></message>
<message><source>Best pixel density</source><translation>最佳像素密度</translation></message>
<message><source>Best server</source><translation>最佳服务站</translation></message>
<message><source>Best site</source><translation>最佳站点</translation></message>
<message><source>Best sites</source><translation>最佳站址</translation></message>
<message><source>Between loops.</source><translation>两次循环之间。</translation></message>
<message><source>Between the bearings with half the power. At 360, all bearings are alike.</source><translation>两个半功率方位之间的夹角。360 表示各方位相同。</translation></message>
<message><source>Between the elevations with half the power. At 180, all elevations are alike.</source><translation>两个半功率仰角之间的夹角。180 表示各仰角相同。</translation></message>
<message><source>Blind areas</source><translation>盲区</translation></message>
<message><source>Blizzard</source><translation>暴风雪</translation></message>
<message><source>Blockage by bearing</source><translation>各方位遮挡率</translation></message>
<message><source>Blocked</source><translation>被遮挡</translation></message>
<message><source>Blocked by a building at {distance}, which stands {height} m above the ray.</source><translation>被 {distance} 处的建筑遮挡，其高出射线 {height} m。</translation></message>
<message><source>Blocked by the ground at {distance}, which stands {height} m above the ray.</source><translation>被 {distance} 处的地面遮挡，其高出射线 {height} m。</translation></message>
<message><source>Blueprint</source><translation>蓝图</translation></message>
<message><source>Both ways</source><translation>双向</translation></message>
<message><source>Both {first} and {second} are named after gauge {name}. Keep one of them.</source><translation>{first} 和 {second} 都以水位站 {name} 命名。请只保留一个。</translation></message>
<message><source>Boundary</source><translation>边界</translation></message>
<message><source>Box</source><translation>长方体</translation></message>
<message><source>Box height</source><translation>长方体高度</translation></message>
<message><source>Box length</source><translation>长方体长度</translation></message>
<message><source>Building glow</source><translation>建筑发光</translation></message>
<message><source>Buildings</source><translation>建筑物</translation></message>
<message><source>Buildings are left out of it.</source><translation>其中不含建筑。</translation></message>
<message><source>Buildings or roads</source><translation>建筑物或道路</translation></message>
<message><source>Buildings reached</source><translation>波及建筑</translation></message>
<message><source>Burning building</source><translation>建筑火灾</translation></message>
<message><source>Burns for</source><translation>燃烧时长</translation></message>
<message><source>Burnt ground</source><translation>过火地面</translation></message>
<message><source>Burst</source><translation>爆发数量</translation></message>
<message><source>Burst every</source><translation>爆发间隔</translation></message>
<message><source>By name and level</source><translation>按名称和层次</translation></message>
<message><source>By name, or else the next</source><translation>按名称，否则取下一个</translation></message>
<message><source>CAMERA: no effect follows a track. Press Follow in a track's panel.</source><translation>CAMERA：没有效果在跟随轨迹。请在轨迹面板中按“跟随”。</translation></message>
<message><source>CELL: the result would have over {limit} million cells. Choose {cell} m or more.</source><translation>CELL：结果将超过 {limit} 百万个像元。请选择 {cell} m 或更大。</translation></message>
<message><source>CELL: the result would have {times} times as many cells as the limit. Choose cells of {cell} m or more, or fewer cameras and zones.</source><translation>CELL：结果的像元数将是上限的 {times} 倍。请选择 {cell} m 或更大的像元，或减少摄像机和区域。</translation></message>
<message><source>CRS of the result</source><translation>结果的坐标系</translation></message>
<message><source>CRS: choose a projected CRS, as the cells are squares in metres.</source><translation>CRS：像元是以米计的正方形，请选择投影坐标系。</translation></message>
<message><source>Camera</source><translation>摄像机</translation></message>
<message><source>Camera coverage</source><translation>摄像机覆盖</translation></message>
<message><source>Camera name</source><translation>摄像机名称</translation></message>
<message><source>Camera schedule</source><translation>摄像机明细表</translation></message>
<message><source>Cameras</source><translation>摄像机</translation></message>
<message><source>Campfire</source><translation>篝火</translation></message>
<message><source>Candidates</source><translation>候选点</translation></message>
<message><source>Caption</source><translation>说明文字</translation></message>
<message><source>Caution</source><translation>注意</translation></message>
<message><source>Cell size</source><translation>像元大小</translation></message>
<message><source>Cell size (m)</source><translation>像元大小 (m)</translation></message>
<message><source>Cell size of tiles</source><translation>瓦片的像元大小</translation></message>
<message><source>Centrelines</source><translation>中心线</translation></message>
<message><source>Characterise</source><translation>描述特征</translation></message>
<message><source>Check This Installation</source><translation>检查此安装</translation></message>
<message><source>Check This Installation…</source><translation>检查此安装…</translation></message>
<message><source>Chimney</source><translation>烟囱</translation></message>
<message><source>Choose a DEM or terrain tiles under Project › Properties › Terrain.</source><translation>请在“工程 › 属性 › 地形”中选择 DEM 或地形瓦片。</translation></message>
<message><source>Choose a whole folder, as a series</source><translation>选择整个文件夹作为时间序列</translation></message>
<message><source>Choose another band, or state its unit.</source><translation>请选择其他波段，或指定其单位。</translation></message>
<message><source>Choose from: {names}.</source><translation>可选：{names}。</translation></message>
<message><source>Choose the {parameter}.</source><translation>请选择{parameter}。</translation></message>
<message><source>Chooses the candidates that together see the most of an area at the target height. It takes the best addition in turn, then swaps single sites while that covers more; the result is usually, but not always, the best of all combinations.
It can keep existing sites, propose the summits of an allowed area as candidates, count only what two sites see, and stop at a share of the area.
Each chosen site gets its rank, what it sees alone, what it adds to those ranked above it, and what is lost if it alone fails: in km², or in the weight raster's unit.</source><translation>选出在目标高度上合计可见范围最大的候选站点。算法依次加入贡献最大的站点，再在覆盖增加时逐个交换；结果通常是所有组合中最优的，但不保证。
可以保留已有站点、把允许区域内的山顶作为候选、只统计两个站点都可见的区域，并在达到某一面积比例时停止。
每个入选站点会得到排名、单独可见量、相对排名更高者的新增量，以及仅它失效时的损失量：单位为 km² 或权重栅格的单位。</translation></message>
<message><source>City</source><translation>城市</translation></message>
<message><source>City scan</source><translation>城市扫描</translation></message>
<message><source>Clarity</source><translation>清澈度</translation></message>
<message><source>Clear</source><translation>无遮挡</translation></message>
<message><source>Clear flood</source><translation>清澈洪水</translation></message>
<message><source>Clear lake</source><translation>清澈湖泊</translation></message>
<message><source>Clip</source><translation>动画片段</translation></message>
<message><source>Clip speed</source><translation>片段速度</translation></message>
<message><source>Clip start</source><translation>片段起点</translation></message>
<message><source>Clock</source><translation>时钟</translation></message>
<message><source>Clockwise</source><translation>顺时针</translation></message>
<message><source>Clockwise about the axis.</source><translation>绕轴线顺时针。</translation></message>
<message><source>Clockwise about the target.</source><translation>绕目标顺时针。</translation></message>
<message><source>Clockwise from true north, or SE. 50;110 is two cameras, and 50-110 a sector to sweep. Where a field is blank, only a dome is drawn.</source><translation>自真北顺时针，或写作 SE。50;110 表示两台摄像机，50-110 表示扫描扇区。字段为空时只绘制球机。</translation></message>
<message><source>Clockwise from true north.</source><translation>自真北顺时针。</translation></message>
<message><source>Clockwise, as seen from behind.</source><translation>从后方看为顺时针。</translation></message>
<message><source>Clockwise, for a model whose front is not glTF's +Z.</source><translation>顺时针，用于正面不是 glTF +Z 方向的模型。</translation></message>
<message><source>Cloud base</source><translation>云底高度</translation></message>
<message><source>Cloud cover</source><translation>云量</translation></message>
<message><source>Cloud cover {cloud_cover_pct}</source><translation>云量 {cloud_cover_pct}</translation></message>
<message><source>Cloud thickness</source><translation>云层厚度</translation></message>
<message><source>Code</source><translation>代码</translation></message>
<message><source>Codes such as -RA or +TSRA. They replace the rates of rain, snow and lightning.</source><translation>如 -RA 或 +TSRA 的代码，将取代雨、雪和闪电的强度。</translation></message>
<message><source>Colour</source><translation>颜色</translation></message>
<message><source>Colour by</source><translation>着色依据</translation></message>
<message><source>Colours</source><translation>颜色</translation></message>
<message><source>Colours a grey DEM, and leaves out the plain symbols of effects' sources, in 3D only.</source><translation>仅在三维中为灰色 DEM 着色，并隐去效果源图层的简单符号。</translation></message>
<message><source>Column maximum</source><translation>组合反射率</translation></message>
<message><source>Comets</source><translation>彗星</translation></message>
<message><source>Cone</source><translation>锥形</translation></message>
<message><source>Constant-altitude slice</source><translation>等高面切片</translation></message>
<message><source>Contents</source><translation>目录</translation></message>
<message><source>Copy Picture</source><translation>复制图片</translation></message>
<message><source>Copy Report</source><translation>复制报告</translation></message>
<message><source>Correlation coefficient</source><translation>相关系数</translation></message>
<message><source>Coverage</source><translation>覆盖范围</translation></message>
<message><source>Coverage close up</source><translation>覆盖范围详图</translation></message>
<message><source>Coverage report</source><translation>覆盖报告</translation></message>
<message><source>Covered</source><translation>已覆盖</translation></message>
<message><source>Covered by it alone</source><translation>仅由其覆盖</translation></message>
<message><source>Covered by others too</source><translation>也被其他站点覆盖</translation></message>
<message><source>Covered twice</source><translation>双重覆盖</translation></message>
<message><source>Covers</source><translation>作用范围</translation></message>
<message><source>Credit</source><translation>数据来源</translation></message>
<message><source>Cross-section</source><translation>散射截面</translation></message>
<message><source>Crown fire</source><translation>树冠火</translation></message>
<message><source>Cumulative blockage</source><translation>累积遮挡率</translation></message>
<message><source>Current</source><translation>流速</translation></message>
<message><source>Curtain</source><translation>幕帘</translation></message>
<message><source>Curves</source><translation>曲线</translation></message>
<message><source>Custom</source><translation>自定义</translation></message>
<message><source>Customary</source><translation>常用</translation></message>
<message><source>Cut away the front</source><translation>切去前方</translation></message>
<message><source>DEM and GROUND are both terrains. Give only one of them.</source><translation>DEM 和 GROUND 都是地形。请只给出一个。</translation></message>
<message><source>DEM: no elevation is given, and the project has no terrain here.</source><translation>DEM：未给出高程，且工程在此处没有地形。</translation></message>
<message><source>DURATION: a film may have {most} frames.</source><translation>DURATION：视频最多 {most} 帧。</translation></message>
<message><source>Danger for all</source><translation>对所有人危险</translation></message>
<message><source>Danger for most</source><translation>对多数人危险</translation></message>
<message><source>Danger for some</source><translation>对部分人危险</translation></message>
<message><source>Dashes</source><translation>虚线</translation></message>
<message><source>Data credits</source><translation>数据署名</translation></message>
<message><source>Date and time, UTC</source><translation>日期和时间，UTC</translation></message>
<message><source>Dead zone</source><translation>近端盲区</translation></message>
<message><source>Debug view</source><translation>调试视图</translation></message>
<message><source>Deep colour</source><translation>深水颜色</translation></message>
<message><source>Deep water</source><translation>深水</translation></message>
<message><source>Default</source><translation>默认</translation></message>
<message><source>Density</source><translation>密度</translation></message>
<message><source>Depends on one</source><translation>依赖单个站点</translation></message>
<message><source>Depth</source><translation>深度</translation></message>
<message><source>Depth classes</source><translation>水深分级</translation></message>
<message><source>Depth map</source><translation>水深图</translation></message>
<message><source>Depth unit</source><translation>水深单位</translation></message>
<message><source>Depth {depth} m</source><translation>水深 {depth} m</translation></message>
<message><source>Depth {range}</source><translation>水深 {range}</translation></message>
<message><source>Destination field</source><translation>终点字段</translation></message>
<message><source>Detect</source><translation>探测</translation></message>
<message><source>Device</source><translation>设备</translation></message>
<message><source>Did you mean {name}?</source><translation>是否想输入 {name}？</translation></message>
<message><source>Differential phase</source><translation>差分相位</translation></message>
<message><source>Differential reflectivity</source><translation>差分反射率</translation></message>
<message><source>Digital twin</source><translation>数字孪生</translation></message>
<message><source>Direction</source><translation>方向</translation></message>
<message><source>Discern</source><translation>辨别</translation></message>
<message><source>Distance to the blocker (km)</source><translation>到遮挡物的距离（km）</translation></message>
<message><source>Dome</source><translation>半球</translation></message>
<message><source>Dome camera</source><translation>球机</translation></message>
<message><source>Domes and panning cameras sweep.</source><translation>球机和云台摄像机会转动扫描。</translation></message>
<message><source>Dot</source><translation>圆点</translation></message>
<message><source>Down from the horizon.</source><translation>自水平面向下。</translation></message>
<message><source>Downpour</source><translation>暴雨</translation></message>
<message><source>Downtilt</source><translation>下倾角</translation></message>
<message><source>Drag</source><translation>阻力</translation></message>
<message><source>Drag a camera, or the spot that it is aimed at, as an edit to its layer.</source><translation>拖动摄像机或其瞄准点，作为对其图层的一次编辑。</translation></message>
<message><source>Drag a line across the echoes on the 2D map.</source><translation>在二维地图上拖出一条穿过回波的线。</translation></message>
<message><source>Drag a sensor</source><translation>拖动传感器</translation></message>
<message><source>Drag a site, its range or a side of its sector, as an edit to its layer.</source><translation>拖动站点、其作用距离或扇区的一边，作为对其图层的一次编辑。</translation></message>
<message><source>Drag on the Map</source><translation>在地图上拖动</translation></message>
<message><source>Draw Section</source><translation>绘制剖面</translation></message>
<message><source>Draw a line across the echoes.</source><translation>画一条穿过回波的线。</translation></message>
<message><source>Drawing the 3D scene</source><translation>正在绘制三维场景</translation></message>
<message><source>Drawn as far as the highest band.</source><translation>绘制到最高分级的距离为止。</translation></message>
<message><source>Draws the polygons themselves as buildings, at the heights in their fields.</source><translation>按字段中的高度把这些面绘制为建筑。</translation></message>
<message><source>Draws the project's terrain, visible layers and effects, once all have loaded. It needs a display, or xvfb-run.</source><translation>待全部加载完毕后，绘制工程的地形、可见图层和效果。需要显示器或 xvfb-run。</translation></message>
<message><source>Drizzle</source><translation>毛毛雨</translation></message>
<message><source>Drone detection, 5 km</source><translation>无人机探测，5 km</translation></message>
<message><source>Dry</source><translation>未淹没</translation></message>
<message><source>Dry while the gauge reads less than {needed} m: the ground is at {ground} m.</source><translation>水位站读数低于 {needed} m 时未淹没：地面高程为 {ground} m。</translation></message>
<message><source>Dry while the gauge's water lies below the ground at the source.</source><translation>水位站的水面低于水源处的地面时不会淹没。</translation></message>
<message><source>Dry: the gauge's zero ({zero} m) and its highest reading ({peak} m) stay below the ground at the source ({ground} m). A terrain model seldom shows a river's bed. Check the datum, use a finer terrain or the river's line, or set Raise by above {rise} m.</source><translation>未淹没：水尺零点（{zero} m）加最高读数（{peak} m）仍低于水源处的地面（{ground} m）。地形模型很少包含河床。请检查高程基准，改用更精细的地形或河流线，或把“抬升”设为大于 {rise} m。</translation></message>
<message><source>Dry: the gauge's zero and its highest reading stay below the ground at the source. A terrain model seldom shows a river's bed. Check that Level is the height of the gauge's zero, use a finer terrain or the river's line, or set Raise by above {rise} m.</source><translation>未淹没：水尺零点加最高读数仍低于水源处的地面。地形模型很少包含河床。请确认“水位”是水尺零点的高程，改用更精细的地形或河流线，或把“抬升”设为大于 {rise} m。</translation></message>
<message><source>Dry: the highest reading is {peak} m, and the ground at the source is at {ground} m. Set Level to the height of the gauge's zero.</source><translation>未淹没：最高读数为 {peak} m，而水源处的地面高程为 {ground} m。请把“水位”设为水尺零点的高程。</translation></message>
<message><source>Dry: the level lies below the ground at the source.</source><translation>未淹没：水位低于水源处的地面。</translation></message>
<message><source>Duration</source><translation>持续时间</translation></message>
<message><source>Duration (s)</source><translation>时长（s）</translation></message>
<message><source>Dust</source><translation>扬尘</translation></message>
<message><source>E</source><translation>东</translation></message>
<message><source>EFFECT: “{layer}” shows a model's results, which hold its depths already.</source><translation>EFFECT：“{layer}”显示的是模型结果，其中已包含水深。</translation></message>
<message><source>EFFECT: “{layer}” takes {parameter} from a field, but a result needs one value.</source><translation>EFFECT：“{layer}”的 {parameter} 取自字段，但结果需要单一的值。</translation></message>
<message><source>END lies before START.</source><translation>END 早于 START。</translation></message>
<message><source>EYE and TARGET must differ.</source><translation>EYE 与 TARGET 不能相同。</translation></message>
<message><source>Each band names its product and its time in UTC, and has its unit.</source><translation>每个波段注明产品和 UTC 时间，并带有单位。</translation></message>
<message><source>Each camera's mounting, lens and reach, what it covers and what only it covers.</source><translation>每台摄像机的安装、镜头和作用距离，以及其覆盖量和独有覆盖量。</translation></message>
<message><source>Each feature, with its greatest depth and the level that first wets it.</source><translation>每个要素及其最大水深和开始受淹的水位。</translation></message>
<message><source>Each one, with the first step at which it is reached.</source><translation>每个设施及其首次被波及的时间步。</translation></message>
<message><source>Each polygon is a zone. Without any, the ground that the sensors are aimed at.</source><translation>每个面是一个区域。留空则为传感器所对准的地面。</translation></message>
<message><source>Each privacy zone, with the cameras that see it at the lowest band or better.</source><translation>每个隐私区域，以及以最低分级或更高密度看到它的摄像机。</translation></message>
<message><source>Each style stands in ripples.</source><translation>每种样式底部都有波纹。</translation></message>
<message><source>Each zone's area outside buildings, and the share in each band or better.</source><translation>各区域建筑物以外的面积，以及达到各分级及以上的比例。</translation></message>
<message><source>Earth factor</source><translation>等效地球因子</translation></message>
<message><source>East and north parts (u, v)</source><translation>东向和北向分量（u, v）</translation></message>
<message><source>Echo top</source><translation>回波顶高</translation></message>
<message><source>Effect</source><translation>效果</translation></message>
<message><source>Effect and preset</source><translation>效果与预设</translation></message>
<message><source>Effect layer</source><translation>效果图层</translation></message>
<message><source>Effect speed</source><translation>效果速度</translation></message>
<message><source>Effect time (s)</source><translation>效果时间（s）</translation></message>
<message><source>Effects 3D</source><translation>Effects 3D</translation></message>
<message><source>Effects 3D Manual</source><translation>Effects 3D 手册（英文）</translation></message>
<message><source>Effects 3D Quality and Diagnostics</source><translation>Effects 3D 画质与诊断</translation></message>
<message><source>Effects 3D demo</source><translation>Effects 3D 演示</translation></message>
<message><source>Effects cannot read this view's online terrain. Add the same tiles as an XYZ layer, and choose it under Project › Properties › Terrain.</source><translation>效果无法读取此视图的在线地形。请把同样的瓦片添加为 XYZ 图层，并在“工程 › 属性 › 地形”中选择它。</translation></message>
<message><source>Effects move in a 3D view.</source><translation>效果在三维视图中才会动。</translation></message>
<message><source>Effects stand on {band}, as its elevation properties say, but QGIS draws band 1 as the terrain. Save that band as a raster of its own.</source><translation>按高程属性，效果位于{band}之上，但 QGIS 将波段 1 绘制为地形。请将该波段另存为单独的栅格。</translation></message>
<message><source>Elapsed</source><translation>已过时间</translation></message>
<message><source>Elevation</source><translation>高程</translation></message>
<message><source>Embers</source><translation>飞火星</translation></message>
<message><source>Emission</source><translation>发射</translation></message>
<message><source>Emitter</source><translation>发射器</translation></message>
<message><source>End colour</source><translation>结束颜色</translation></message>
<message><source>End scale</source><translation>结束缩放</translation></message>
<message><source>Every area and share is counted within the study area.</source><translation>所有面积和比例均在研究区内统计。</translation></message>
<message><source>Every effect looks as it should.</source><translation>所有效果均显示正常。</translation></message>
<message><source>Expanding rings</source><translation>扩散环</translation></message>
<message><source>Explosion</source><translation>爆炸</translation></message>
<message><source>Export</source><translation>导出</translation></message>
<message><source>Export with Effects</source><translation>带效果导出</translation></message>
<message><source>Exposure</source><translation>受淹情况</translation></message>
<message><source>Extent</source><translation>范围</translation></message>
<message><source>Extrusion</source><translation>拉伸高度</translation></message>
<message><source>Eye</source><translation>视点</translation></message>
<message><source>Face height</source><translation>人脸高度</translation></message>
<message><source>Fading top</source><translation>顶部渐隐</translation></message>
<message><source>Fair-weather cloud</source><translation>晴天积云</translation></message>
<message><source>Fan</source><translation>扇面</translation></message>
<message><source>Far antenna's height</source><translation>对端天线高度</translation></message>
<message><source>Far flakes</source><translation>远处雪花</translation></message>
<message><source>Fastest</source><translation>最快</translation></message>
<message><source>Feature id</source><translation>要素 ID</translation></message>
<message><source>Feature {id} holds several cameras. Split it first.</source><translation>要素 {id} 含有多台摄像机，请先拆分。</translation></message>
<message><source>Features</source><translation>要素</translation></message>
<message><source>Features to find the exposure of.</source><translation>需要计算受淹情况的要素。</translation></message>
<message><source>Feet</source><translation>英尺</translation></message>
<message><source>Fence</source><translation>围栏</translation></message>
<message><source>Fetch</source><translation>风区长度</translation></message>
<message><source>Field in the file</source><translation>文件中的字段</translation></message>
<message><source>Field of view</source><translation>视场角</translation></message>
<message><source>File</source><translation>文件</translation></message>
<message><source>Fill</source><translation>填充</translation></message>
<message><source>Fills all ground that lies below the water and is connected to a source, and maps the depth in metres. Dry ground is nodata. With a level, the water is flat. With a stage or gauges, it falls with the river lines.
This maps terrain, and is no hydraulic model: it knows nothing of volume, time, friction or culverts. Water passes between cells that share a side. Voids stop it, except inside a source. Where floods of different levels meet, the deeper counts.</source><translation>淹没所有低于水面且与水源连通的地面，并以米为单位绘出水深。干燥地面为无数据。给出水位时水面水平；给出涨水高度或水位站时水面随河流线下降。
这只是地形分析，不是水力模型：不考虑水量、时间、摩阻和涵洞。水在共边的像元之间流动。空洞会挡水，水源内部除外。不同水位的洪水相遇时取较深者。</translation></message>
<message><source>Films the project's terrain, visible layers and effects. Time advances by fixed steps and each frame waits for its tiles, so a slow machine makes the same film. It needs a display, or xvfb-run.
MP4, WebM and GIF need ffmpeg. Without it, the film is saved as AVI. For a name that ends in .png, the frames are written as name_00001.png and so on.</source><translation>录制工程的地形、可见图层和效果。时间按固定步长推进，每帧都等待瓦片加载，因此较慢的机器也会得到相同的视频。需要显示器或 xvfb-run。
MP4、WebM 和 GIF 需要 ffmpeg。没有 ffmpeg 时，视频保存为 AVI。文件名以 .png 结尾时，各帧写为 name_00001.png 等文件。</translation></message>
<message><source>Finds each site's screening angle by true bearing: the elevation, with refraction, below which terrain within range blocks the view. Each row is a point on the blocking ground, with its distance and height.
A row is marked uncertain where the line meets a void or the elevation ends.</source><translation>按真方位求各站点的遮蔽角：即考虑折射后，作用距离内的地形会遮挡视线的最高仰角。每行是遮挡地面上的一个点，带有距离和高程。
视线遇到数据空洞或超出高程数据时，该行标记为不确定。</translation></message>
<message><source>Finds when each route or track is seen, and by which sensors. The lines are cut wherever that changes, and a table gives each track's first detection and longest gap.
The sensors are radars, or the cameras of a camera effect. A target counts as seen wherever a sensor can turn to it: the time between sweeps and the strength of the echo are left out. Nothing is tested across a gap in a track's fixes.</source><translation>计算每条路线或轨迹何时可见、被哪些传感器看到。线在每次变化处切开，并用表格给出每条轨迹的首次发现和最长间断。
传感器是雷达或摄像机效果中的摄像机。只要传感器能转向目标即视为可见：不考虑扫描间隔和回波强度。轨迹定位点的间断处不作判断。</translation></message>
<message><source>Fire</source><translation>火</translation></message>
<message><source>Fire briefing</source><translation>火灾简报</translation></message>
<message><source>Fire of {intensity_kw_m}</source><translation>强度 {intensity_kw_m} 的火</translation></message>
<message><source>Fire of {radiative_power_mw}</source><translation>功率 {radiative_power_mw} 的火</translation></message>
<message><source>Fire spread</source><translation>火势蔓延</translation></message>
<message><source>Fireline intensity</source><translation>火线强度</translation></message>
<message><source>First band</source><translation>第一波段</translation></message>
<message><source>First wetting</source><translation>开始受淹</translation></message>
<message><source>Fixed</source><translation>固定</translation></message>
<message><source>Fixes</source><translation>定位点</translation></message>
<message><source>Fixes that are further apart are not joined.</source><translation>间隔更久的定位点不会相连。</translation></message>
<message><source>Flame</source><translation>火焰</translation></message>
<message><source>Flame length</source><translation>火焰长度</translation></message>
<message><source>Flames</source><translation>火焰</translation></message>
<message><source>Flames of {flame_m}</source><translation>火焰长 {flame_m}</translation></message>
<message><source>Flashes</source><translation>闪电频率</translation></message>
<message><source>Flat ground lies at a height of {height}.</source><translation>平坦地面的高度为 {height}。</translation></message>
<message><source>Flights</source><translation>航班</translation></message>
<message><source>Flood</source><translation>洪水</translation></message>
<message><source>Flood briefing</source><translation>洪水简报</translation></message>
<message><source>Flood depth</source><translation>淹没深度</translation></message>
<message><source>Flood extent</source><translation>淹没范围</translation></message>
<message><source>Flood or fire report</source><translation>洪水或火灾报告</translation></message>
<message><source>Flooded</source><translation>已淹没</translation></message>
<message><source>Flow</source><translation>流线</translation></message>
<message><source>Flow at {speed_m_s}</source><translation>流线，速度 {speed_m_s}</translation></message>
<message><source>Flow volume</source><translation>流量</translation></message>
<message><source>Flows toward</source><translation>流向</translation></message>
<message><source>Flying height</source><translation>飞行高度</translation></message>
<message><source>Flying tilt (°)</source><translation>飞行俯角（°）</translation></message>
<message><source>Foam</source><translation>泡沫</translation></message>
<message><source>Focal length</source><translation>焦距</translation></message>
<message><source>Fog and cloud</source><translation>雾与云</translation></message>
<message><source>Fog top</source><translation>雾顶高度</translation></message>
<message><source>Follow</source><translation>跟随</translation></message>
<message><source>Follow the map time</source><translation>跟随地图时间</translation></message>
<message><source>Following a track</source><translation>跟随轨迹</translation></message>
<message><source>Foot line</source><translation>底线</translation></message>
<message><source>Footprints with heights, or 3D polygons, that block the view.</source><translation>遮挡视线的带高度轮廓或三维多边形。</translation></message>
<message><source>For both sending and receiving.</source><translation>发射和接收均使用此值。</translation></message>
<message><source>For colour-blind readers</source><translation>色盲友好</translation></message>
<message><source>For each feature.</source><translation>针对每个要素。</translation></message>
<message><source>For ever</source><translation>永久</translation></message>
<message><source>For river lines: the water's height above the river. It replaces the level.</source><translation>用于河流线：水面高出河流的高度。它取代水位。</translation></message>
<message><source>For several reports from each station. The latest one shows, as of the temporal controller's time.</source><translation>用于每个观测站有多份报告的情况。显示截至时间控制器当前时间的最新一份。</translation></message>
<message><source>For terrain tiles, 3D Tiles and point clouds. The nearest zoom is taken.</source><translation>用于地形瓦片、3D Tiles 和点云。采用最接近的缩放级别。</translation></message>
<message><source>For v or the direction, if that is a layer of its own.</source><translation>v 分量或风向位于单独图层时使用。</translation></message>
<message><source>Forward</source><translation>正向</translation></message>
<message><source>Fountain</source><translation>喷泉</translation></message>
<message><source>Frame rate cap</source><translation>帧率上限</translation></message>
<message><source>Frames a second</source><translation>每秒帧数</translation></message>
<message><source>Frees the camera.</source><translation>释放相机。</translation></message>
<message><source>Freezing level</source><translation>零度层高度</translation></message>
<message><source>Frequency</source><translation>频率</translation></message>
<message><source>Fresnel strength</source><translation>菲涅耳强度</translation></message>
<message><source>From 0 to 1, for a target at the target height.</source><translation>从 0 到 1，针对位于目标高度的目标。</translation></message>
<message><source>From 0 to 1; band n is each site's nth tilt.</source><translation>0 到 1；第 n 波段对应各站点的第 n 个仰角。</translation></message>
<message><source>From 0 to its highest height or speed.</source><translation>从 0 到最大高度或速度。</translation></message>
<message><source>From Z or the terrain</source><translation>取自 Z 值或地形</translation></message>
<message><source>From close by, it is a solid of its true size.</source><translation>近看时是真实大小的实体。</translation></message>
<message><source>From intensity or power</source><translation>由强度或功率推算</translation></message>
<message><source>From its base to its top; 0 for none.</source><translation>从云底到云顶；0 表示无云。</translation></message>
<message><source>From its foot to its top. An automatic height suits the features' size.</source><translation>从底到顶。自动高度与要素大小相称。</translation></message>
<message><source>From left to right.</source><translation>从左到右。</translation></message>
<message><source>From one band or stripe to the next.</source><translation>相邻光带或条纹的间距。</translation></message>
<message><source>From one mark to the next. An automatic spacing suits the distance.</source><translation>相邻标记的间距。自动间距随观察距离而定。</translation></message>
<message><source>From one row of windows to the next.</source><translation>相邻两排窗户的间距。</translation></message>
<message><source>From rain and snow</source><translation>由雨雪推算</translation></message>
<message><source>From the flames</source><translation>由火焰推算</translation></message>
<message><source>From the geometry.</source><translation>相对于几何。</translation></message>
<message><source>From the layer</source><translation>取自图层</translation></message>
<message><source>From the layer, its file or its CRS</source><translation>取自图层、其文件或其坐标系</translation></message>
<message><source>From the lowest band up.</source><translation>从最低分级起依次排列。</translation></message>
<message><source>From the radar to the point that you clicked</source><translation>从雷达到所点击的点</translation></message>
<message><source>From the range</source><translation>由距离推算</translation></message>
<message><source>From the two rates</source><translation>由两种降水强度推算</translation></message>
<message><source>From wind and fetch</source><translation>由风速和风区推算</translation></message>
<message><source>Front up.</source><translation>前端抬起为正。</translation></message>
<message><source>Front-to-back ratio</source><translation>前后比</translation></message>
<message><source>Frustum</source><translation>视锥</translation></message>
<message><source>Full size at</source><translation>最大尺寸对应值</translation></message>
<message><source>Full width at</source><translation>最大宽度对应值</translation></message>
<message><source>Full, if there is cloud</source><translation>有云时为满天</translation></message>
<message><source>GROUND: “{layer}” holds no heights.</source><translation>GROUND：“{layer}”不含高度。</translation></message>
<message><source>Gales</source><translation>大风</translation></message>
<message><source>Gap</source><translation>空白区</translation></message>
<message><source>Gaps</source><translation>空白区</translation></message>
<message><source>Gaps take up {area}, or {share} of the study area. The largest is {largest}.</source><translation>盲区共 {area}，占研究区的 {share}。最大的为 {largest}。</translation></message>
<message><source>Gate, 12 mm</source><translation>出入口，12 mm</translation></message>
<message><source>Gauge</source><translation>水位站</translation></message>
<message><source>Gauge (m)</source><translation>水位（m）</translation></message>
<message><source>Gauge field</source><translation>水位站字段</translation></message>
<message><source>Gauge plot</source><translation>水位图</translation></message>
<message><source>Gauge readings (m)</source><translation>水位读数（m）</translation></message>
<message><source>Gauge series</source><translation>水位时间序列</translation></message>
<message><source>Gauge {name} has no zero. Choose the Zero field, or other Readings.</source><translation>水位站 {name} 没有零点。请选择零点字段，或改选读数类型。</translation></message>
<message><source>Gauges</source><translation>水位站</translation></message>
<message><source>Gauges along a river</source><translation>沿河水位站</translation></message>
<message><source>Gauges need one of Series, Series file and Series folder.</source><translation>水位站需要时间序列、序列文件或序列文件夹之一。</translation></message>
<message><source>Gauges: “{layer}” has neither points nor longitudes and latitudes.</source><translation>水位站：“{layer}”既没有点，也没有经纬度。</translation></message>
<message><source>Give the features as INPUT, or an effect layer as EFFECT.</source><translation>请以 INPUT 给出要素，或以 EFFECT 给出效果图层。</translation></message>
<message><source>Give the routes as TRACKS, or a track effect as TRACK_EFFECT.</source><translation>请以 TRACKS 给出路线，或以 TRACK_EFFECT 给出轨迹效果。</translation></message>
<message><source>Give the sun either a time or angles, and not both.</source><translation>太阳只能给出时间或角度，不能同时给出。</translation></message>
<message><source>Gives a layer an effect from a preset, and adds it to the project, where every 3D view shows it. As a model's last step, it keeps the model's layer in the project too.
Outside the desktop program, save a layer definition file and open that in QGIS.</source><translation>按预设为图层创建效果并加入工程，所有三维视图都会显示。作为模型的最后一步时，也会把模型生成的图层保留在工程中。
在桌面程序之外，请保存图层定义文件，再在 QGIS 中打开。</translation></message>
<message><source>Gives the flame length, by Byram's formula.</source><translation>按 Byram 公式推算火焰长度。</translation></message>
<message><source>Glider</source><translation>滑翔机</translation></message>
<message><source>Glow</source><translation>发光</translation></message>
<message><source>Go to View</source><translation>转到视图</translation></message>
<message><source>Gradient</source><translation>渐变</translation></message>
<message><source>Grass fire</source><translation>草地火</translation></message>
<message><source>Gravity</source><translation>重力</translation></message>
<message><source>Greatest extent</source><translation>最大范围</translation></message>
<message><source>Greatest life</source><translation>最长寿命</translation></message>
<message><source>Greatest speed</source><translation>最大速度</translation></message>
<message><source>Grey dots mark lines that meet a void or leave the data.</source><translation>灰点表示遇到空洞或超出数据范围的视线。</translation></message>
<message><source>Grid</source><translation>网格</translation></message>
<message><source>Grid weather radar</source><translation>天气雷达格点化</translation></message>
<message><source>Ground</source><translation>地面</translation></message>
<message><source>Ground colours</source><translation>地面颜色</translation></message>
<message><source>Ground counts as covered where a camera sees a face {height} above it with at least {density} pixels a metre.</source><translation>若摄像机能以每米至少 {density} 像素看到地面以上 {height} 处的人脸，则该地面计为已覆盖。</translation></message>
<message><source>Ground counts as covered where a radar sees a target {height} above it.</source><translation>若雷达能看到地面以上 {height} 处的目标，则该地面计为已覆盖。</translation></message>
<message><source>Ground counts as covered where a radar sees a target {height} above sea level.</source><translation>若雷达能看到海拔 {height} 处的目标，则该地面计为已覆盖。</translation></message>
<message><source>Ground counts as covered where a radar sees the ground itself.</source><translation>若雷达能看到地面本身，则该地面计为已覆盖。</translation></message>
<message><source>Ground counts as covered where a target this high is seen.</source><translation>能看到此高度目标的地面视为被覆盖。</translation></message>
<message><source>Ground not known</source><translation>地面未知</translation></message>
<message><source>Ground seen</source><translation>地面可见</translation></message>
<message><source>Ground that only one camera covers becomes a gap if that camera fails.</source><translation>仅由一台摄像机覆盖的地面在其失效时成为盲区。</translation></message>
<message><source>Ground that only one radar covers becomes a gap if that radar fails.</source><translation>仅由一部雷达覆盖的地面在其失效时成为盲区。</translation></message>
<message><source>Gust period</source><translation>阵风周期</translation></message>
<message><source>Gusts</source><translation>阵风</translation></message>
<message><source>HTML files (*.html)</source><translation>HTML 文件 (*.html)</translation></message>
<message><source>HTML files (*.html);;PNG files (*.png)</source><translation>HTML 文件 (*.html);;PNG 文件 (*.png)</translation></message>
<message><source>Halo</source><translation>光晕</translation></message>
<message><source>Harbour radar, 8 km</source><translation>港口雷达，8 km</translation></message>
<message><source>Hatches where it looks over a face.</source><translation>用斜线标出摄像机下方看不到人脸的区域。</translation></message>
<message><source>Hazard needs a model's velocities.</source><translation>危险度需要模型的流速。</translation></message>
<message><source>Hazard needs velocities. Choose a mesh as Model results.</source><translation>危险度需要流速。请选择一个网格作为模型结果。</translation></message>
<message><source>Hazard to people</source><translation>对人的危险度</translation></message>
<message><source>Heading</source><translation>朝向</translation></message>
<message><source>Heading field</source><translation>航向字段</translation></message>
<message><source>Heat</source><translation>热量</translation></message>
<message><source>Height</source><translation>高度</translation></message>
<message><source>Height above drainage</source><translation>相对河道高度</translation></message>
<message><source>Height above the gauge's zero</source><translation>高出水位站零点的高度</translation></message>
<message><source>Height field</source><translation>高度字段</translation></message>
<message><source>Heights and speeds use the ramp.</source><translation>高度和速度使用色带。</translation></message>
<message><source>Heights are</source><translation>高度基准</translation></message>
<message><source>Heights for polygons (m)</source><translation>多边形对应的高度（m）</translation></message>
<message><source>Help</source><translation>帮助</translation></message>
<message><source>Here they are draped on the terrain as still pictures.</source><translation>此处将它们作为静态图片贴在地形上。</translation></message>
<message><source>Hidden from it</source><translation>对其不可见</translation></message>
<message><source>High</source><translation>高</translation></message>
<message><source>Higher</source><translation>更高</translation></message>
<message><source>Highest</source><translation>最高</translation></message>
<message><source>Highest elevation</source><translation>最大仰角</translation></message>
<message><source>Highest screening</source><translation>最大遮蔽角</translation></message>
<message><source>Hillshade</source><translation>山体阴影</translation></message>
<message><source>Hologram</source><translation>全息</translation></message>
<message><source>Horizon</source><translation>地平线</translation></message>
<message><source>Horizon profile</source><translation>地平线剖面</translation></message>
<message><source>Horizontal</source><translation>水平</translation></message>
<message><source>Horizontal beam width</source><translation>水平波束宽度</translation></message>
<message><source>Hours count from</source><translation>小时数起点</translation></message>
<message><source>How brightly buildings light up as the sweep passes.</source><translation>扫描线经过时建筑物的发光亮度。</translation></message>
<message><source>How far around a point its reading holds.</source><translation>观测值在点周围的有效距离。</translation></message>
<message><source>How far back it reaches. With 0, there is none.</source><translation>向后延续的时长。0 表示没有。</translation></message>
<message><source>How far downwind it is drawn.</source><translation>向下风方向绘制的距离。</translation></message>
<message><source>How far echoes are shown. A shorter range shows finer detail.</source><translation>显示回波的距离。距离越短，细节越多。</translation></message>
<message><source>How far eddies carry the flakes. At 0, they fall in straight lines.</source><translation>涡流带动雪花的幅度。0 时雪花直线下落。</translation></message>
<message><source>How far from its sources the water may spread.</source><translation>水从水源向外扩展的最远距离。</translation></message>
<message><source>How far into the clip it starts. From a field, it keeps a herd out of step.</source><translation>从片段的何处开始。取自字段可使群体动作错开。</translation></message>
<message><source>How far one sees through the clear air.</source><translation>晴朗空气中的可见距离。</translation></message>
<message><source>How far the axis points below the horizontal.</source><translation>轴线低于水平面的角度。</translation></message>
<message><source>How far the radar reaches along the ground.</source><translation>雷达沿地面的作用距离。</translation></message>
<message><source>How far the wind has blown over water.</source><translation>风在水面上吹过的距离。</translation></message>
<message><source>How fast the ripples drift downwind.</source><translation>涟漪顺风漂移的速度。</translation></message>
<message><source>How it moves.</source><translation>摄像机的运动方式。</translation></message>
<message><source>How long it emits, from the start of effects.</source><translation>自效果开始起的发射时长。</translation></message>
<message><source>How long it has snowed when effects start.</source><translation>效果开始时已经下雪的时长。</translation></message>
<message><source>How long the fire is followed.</source><translation>模拟火势的时长。</translation></message>
<message><source>How many of the flakes beyond those are drawn.</source><translation>更远处的雪花绘制多少。</translation></message>
<message><source>How many of the flakes within about 25 m are drawn.</source><translation>约 25 m 以内的雪花绘制多少。</translation></message>
<message><source>How many sparks the leading edge strikes.</source><translation>扫描前沿产生火花的多少。</translation></message>
<message><source>How many streaks there are.</source><translation>流线的多少。</translation></message>
<message><source>How many times faster than in life the cover builds up.</source><translation>积雪增长比实际快的倍数。</translation></message>
<message><source>How much gusts add to the wind speed.</source><translation>阵风在风速之上增加的量。</translation></message>
<message><source>How much of the two rates together falls as snow.</source><translation>两种降水总量中以雪落下的比例。</translation></message>
<message><source>How much the echoes hide.</source><translation>回波的遮盖程度。</translation></message>
<message><source>How much the water hides of what lies under it.</source><translation>水对其下方物体的遮盖程度。</translation></message>
<message><source>How much weaker a directional antenna is behind it.</source><translation>定向天线后向比前向弱多少。</translation></message>
<message><source>How often noise alone crosses the threshold.</source><translation>仅噪声就超过门限的概率。</translation></message>
<message><source>How quickly a particle takes on the wind's speed. With 0, no wind moves it.</source><translation>粒子达到风速的快慢。为 0 时不受风影响。</translation></message>
<message><source>How the echoes are drawn.</source><translation>回波的绘制方式。</translation></message>
<message><source>How the target's cross-section varies.</source><translation>目标散射截面的起伏方式。</translation></message>
<message><source>Hydraulic model</source><translation>水力模型</translation></message>
<message><source>Identify</source><translation>辨认</translation></message>
<message><source>If it holds several gauges, choose the field that names them as Gauge field.</source><translation>如果其中有多个水位站，请把站名所在的字段选为“水位站字段”。</translation></message>
<message><source>If one camera fails</source><translation>若一台摄像机失效</translation></message>
<message><source>If one radar fails</source><translation>若一部雷达失效</translation></message>
<message><source>If the flood is too low, set Readings to the rise above normal flow.</source><translation>若洪水过低，请把读数设为高出常水位的涨幅。</translation></message>
<message><source>Ignition time</source><translation>起火时间</translation></message>
<message><source>Ignitions</source><translation>起火点</translation></message>
<message><source>Ignore the heights</source><translation>忽略高度</translation></message>
<message><source>Ignored</source><translation>忽略</translation></message>
<message><source>Impact over time</source><translation>影响随时间的变化</translation></message>
<message><source>In UTC. Without one, the effect's own.</source><translation>采用 UTC。未指定时采用效果自身的时间。</translation></message>
<message><source>In dB, between isotropic antennas.</source><translation>单位 dB，全向天线之间。</translation></message>
<message><source>In dBm.</source><translation>单位 dBm。</translation></message>
<message><source>In range (plain disc, ignores terrain)</source><translation>距离之内（简单圆盘，忽略地形）</translation></message>
<message><source>In sight, but inside 60% of the Fresnel zone</source><translation>通视，但侵入 60% 菲涅耳区</translation></message>
<message><source>In sight. At {distance}, the ray clears {share}% of the first Fresnel zone.</source><translation>通视。在 {distance} 处，射线余隙为第一菲涅耳区的 {share}%。</translation></message>
<message><source>In the elevation's datum. With a water surface or a series, it is added to that.</source><translation>采用高程数据的基准。有水面或时间序列时与其相加。</translation></message>
<message><source>In the layer's elevation properties, set a vertical CRS with the right unit, or a scale of 0.3048 for feet.</source><translation>请在图层的高程属性中设置单位正确的垂直坐标系，或为英尺设置比例 0.3048。</translation></message>
<message><source>In the sun.</source><translation>阳光下的颜色。</translation></message>
<message><source>In the zones or, without any, within the cameras' reach.</source><translation>区域内的盲区；没有区域时为摄像机作用范围内的盲区。</translation></message>
<message><source>Integrated liquid needs at least two tilts, and the files have one.</source><translation>垂直累积液态水至少需要两个仰角，而文件只有一个。</translation></message>
<message><source>It also names the layout.</source><translation>也用作布局的名称。</translation></message>
<message><source>It defines vec3 effect(Scene scene).</source><translation>需定义 vec3 effect(Scene scene)。</translation></message>
<message><source>It does not follow a valley of the terrain, so its flood may be wrong.</source><translation>它没有沿地形的河谷延伸，其洪水可能有误。</translation></message>
<message><source>It does not say where its radar stands.</source><translation>它未注明雷达的位置。</translation></message>
<message><source>It draws the open project. Give qgis_process a --project_path.</source><translation>绘制的是已打开的工程。请为 qgis_process 指定 --project_path。</translation></message>
<message><source>It gives the features, and each value and obstacle that you leave as it is.</source><translation>它提供要素，以及您未改动的各个值和障碍物。</translation></message>
<message><source>It hangs from the trail to the ground.</source><translation>从尾迹垂到地面。</translation></message>
<message><source>It has no heading, so what it sees is not known.</source><translation>没有朝向，无法确定其可见范围。</translation></message>
<message><source>It has no magnitude, so it has the least size.</source><translation>它没有量值，因此采用最小尺寸。</translation></message>
<message><source>It has no parameter called {name}.</source><translation>它没有名为 {name} 的参数。</translation></message>
<message><source>It has no stage, so only water from downstream floods it.</source><translation>它没有涨水高度，因此只会被下游的水淹没。</translation></message>
<message><source>It has no sweep around the radar. Vertical scans are not read.</source><translation>它没有环绕雷达的扫描。不读取垂直扫描。</translation></message>
<message><source>It has no usable “{name}”.</source><translation>它没有可用的“{name}”。</translation></message>
<message><source>It holds a file for each gauge, with the gauge's number in its name.</source><translation>其中每个水位站一个文件，文件名含站号。</translation></message>
<message><source>It holds an ODIM product ({kind}), and not a radar's sweeps.</source><translation>它是 ODIM 产品（{kind}），不是雷达的扫描数据。</translation></message>
<message><source>It is at its largest on {time} UTC. The figures and the map are for that time.</source><translation>在 {time} UTC 达到最大。数字和地图均对应该时刻。</translation></message>
<message><source>It is compressed. Unpack it first.</source><translation>它是压缩文件。请先解压。</translation></message>
<message><source>It is cut off or damaged.</source><translation>它不完整或已损坏。</translation></message>
<message><source>It is empty.</source><translation>它是空的。</translation></message>
<message><source>It is found by itself, unless the series has several.</source><translation>自动查找，除非时间序列中有多个。</translation></message>
<message><source>It is found by itself, unless the strikes have several.</source><translation>自动识别，除非落雷图层有多个时间字段。</translation></message>
<message><source>It is in the moment's unit.</source><translation>单位与观测量相同。</translation></message>
<message><source>It is neither ODIM HDF5 nor CfRadial.</source><translation>它既不是 ODIM HDF5，也不是 CfRadial。</translation></message>
<message><source>It lies inside a building, and covers nothing.</source><translation>位于建筑物内部，不覆盖任何区域。</translation></message>
<message><source>It lies on a void or a barrier, and does not burn.</source><translation>位于数据空洞或阻隔带上，不会燃烧。</translation></message>
<message><source>It looks into a wall. Check its heading.</source><translation>它正对着墙。请检查其朝向。</translation></message>
<message><source>It matters only for low antennas at low frequencies.</source><translation>仅在天线低且频率低时有影响。</translation></message>
<message><source>It must define vec3 effect(Scene scene). {log}</source><translation>必须定义 vec3 effect(Scene scene)。{log}</translation></message>
<message><source>It names where a row ends.</source><translation>指明每行的终点。</translation></message>
<message><source>It names where a row starts.</source><translation>指明每行的起点。</translation></message>
<message><source>It needs a display, or xvfb-run.</source><translation>需要显示器或 xvfb-run。</translation></message>
<message><source>It points to true north.</source><translation>指向真北。</translation></message>
<message><source>It replaces the tracks, and is read as it is drawn.</source><translation>它取代轨迹输入，并按其绘制方式读取。</translation></message>
<message><source>It rides on tracks, and stands still while they replay in a loop. Switch the Temporal Controller on to move both.</source><translation>它搭载在轨迹上，轨迹循环回放时它保持不动。打开时间控制器可使两者一起移动。</translation></message>
<message><source>It says that the radar was out of order.</source><translation>它注明雷达当时有故障。</translation></message>
<message><source>It shows the wall from above and from afar.</source><translation>使光墙从上方和远处也可见。</translation></message>
<message><source>It tints the sun's highlights.</source><translation>为太阳高光着色。</translation></message>
<message><source>It tints the surface.</source><translation>用于给表面着色。</translation></message>
<message><source>Its CRS</source><translation>其坐标系</translation></message>
<message><source>Its Z is taken as a height above flat ground. If it is an altitude, choose a DEM under Project › Properties › Terrain, or set the flat terrain's height there.</source><translation>其 Z 值按高出平坦地面的高度处理。如果它是海拔，请在 工程 › 属性 › 地形 中选择 DEM，或在那里设置平坦地形的高度。</translation></message>
<message><source>Its Z is taken as an altitude, which puts it below the ground.</source><translation>其 Z 值按海拔处理，因此位于地面以下。</translation></message>
<message><source>Its Z, or else the ground</source><translation>其 Z 值，否则为地面</translation></message>
<message><source>Its cells</source><translation>其像元</translation></message>
<message><source>Its density; 0 for none.</source><translation>浓度；0 表示无烟。</translation></message>
<message><source>Its height above the ground.</source><translation>其离地高度。</translation></message>
<message><source>Its height lies far off its track, and is left out.</source><translation>其高度远离所在轨迹，已跳过。</translation></message>
<message><source>Its longest side.</source><translation>其最长边。</translation></message>
<message><source>Its longest side. It replaces the scale.</source><translation>最长边的长度，将取代缩放。</translation></message>
<message><source>Its name, such as TH, if the usual one for the moment is not wanted.</source><translation>不想用该观测量的常用字段时填写其名称，如 TH。</translation></message>
<message><source>Its opacity behind buildings and under the ground.</source><translation>位于建筑后方和地下时的不透明度。</translation></message>
<message><source>Its own labels, or else its names. Where two would overlap, the first shows.</source><translation>使用其自身标注，否则使用其名称。两者重叠时显示第一个。</translation></message>
<message><source>Its radar moves, as on a ship or an aircraft.</source><translation>其雷达在移动，如位于船舶或飞机上。</translation></message>
<message><source>Its roll is not shown.</source><translation>未显示其横滚。</translation></message>
<message><source>Its shader code came with a file, and does not run until you agree.</source><translation>其着色器代码来自文件，经您同意后才会运行。</translation></message>
<message><source>Its source layer is missing. Repair it, or pick another in Layer Styling.</source><translation>源图层丢失。请修复，或在“图层样式”中另选一个。</translation></message>
<message><source>Its strength between the marks.</source><translation>标记之间的亮度。</translation></message>
<message><source>Its time cannot be read.</source><translation>无法读取其时间。</translation></message>
<message><source>Its view toward {bearings}. A person nearer than a line is seen at that density.</source><translation>其朝向 {bearings} 的画面。比某条线更近的人可按该密度看到。</translation></message>
<message><source>Joins points by curves, and not straight legs.</source><translation>用曲线而非直线段连接各点。</translation></message>
<message><source>Keep the sites</source><translation>保留站点</translation></message>
<message><source>Kind</source><translation>类型</translation></message>
<message><source>LABELS: “{layer}” has no named place in the scene.</source><translation>LABELS：“{layer}”在场景中没有带名称的地点。</translation></message>
<message><source>LABELS: “{layer}” has over {most} places here. Filter it.</source><translation>LABELS：“{layer}”在此处有超过 {most} 个地点。请先过滤。</translation></message>
<message><source>LEVEL: give a level, a stage or a water surface.</source><translation>LEVEL：请给出水位、涨水高度或水面。</translation></message>
<message><source>LINE: “{layer}” has no line.</source><translation>LINE：“{layer}”中没有线。</translation></message>
<message><source>Label</source><translation>标注</translation></message>
<message><source>Labels</source><translation>标注</translation></message>
<message><source>Lake</source><translation>湖泊</translation></message>
<message><source>Lake or river</source><translation>湖泊或河流</translation></message>
<message><source>Lakes, roads or firebreaks.</source><translation>湖泊、道路或防火带。</translation></message>
<message><source>Largest gaps</source><translation>最大的盲区</translation></message>
<message><source>Layer definition file</source><translation>图层定义文件</translation></message>
<message><source>Layer definition files (*.qlr)</source><translation>图层定义文件 (*.qlr)</translation></message>
<message><source>Layer name</source><translation>图层名称</translation></message>
<message><source>Layout</source><translation>布局</translation></message>
<message><source>Least life</source><translation>最短寿命</translation></message>
<message><source>Least size on screen</source><translation>屏幕上的最小尺寸</translation></message>
<message><source>Least speed</source><translation>最小速度</translation></message>
<message><source>Leaves out the echoes between the eye and the last section.</source><translation>隐去视点与最后一个剖面之间的回波。</translation></message>
<message><source>Left out: a face that is not level has more than {limit} vertices. Simplify it.</source><translation>已跳过：某个非水平面的顶点超过 {limit} 个。请先简化。</translation></message>
<message><source>Left out: it has no face that can be drawn.</source><translation>已跳过：没有可绘制的面。</translation></message>
<message><source>Left out: it has no geometry, or its coordinates cannot be read.</source><translation>已跳过：没有几何，或无法读取其坐标。</translation></message>
<message><source>Left out: it has no level.</source><translation>已跳过：没有水位。</translation></message>
<message><source>Left out: it has no time.</source><translation>已略过：没有时间。</translation></message>
<message><source>Left out: it has no volume.</source><translation>已跳过：没有流量。</translation></message>
<message><source>Left out: it lies outside the allowed area.</source><translation>已跳过：位于允许区域之外。</translation></message>
<message><source>Left out: its rate and life make more than {limit} particles.</source><translation>已跳过：其速率和寿命会产生超过 {limit} 个粒子。</translation></message>
<message><source>Left out: its time cannot be read.</source><translation>已跳过：无法读取其时间。</translation></message>
<message><source>Left out: its track has another fix at the same time.</source><translation>已跳过：其轨迹在同一时间另有定位点。</translation></message>
<message><source>Left out: the fix lies far off its track.</source><translation>已跳过：定位点远离其轨迹。</translation></message>
<message><source>Left out: the geometry has collapsed or is of another type.</source><translation>已跳过：几何已退化或类型不符。</translation></message>
<message><source>Left out: the line has several parts.</source><translation>已跳过：该线有多个部分。</translation></message>
<message><source>Left out: the lowest elevation is not below the highest.</source><translation>已跳过：最小仰角不小于最大仰角。</translation></message>
<message><source>Left out: the origin and the destination are the same place.</source><translation>已跳过：起点和终点相同。</translation></message>
<message><source>Left out: the path is not between {low} m and {high} km long.</source><translation>已跳过：路径长度不在 {low} m 至 {high} km 之间。</translation></message>
<message><source>Left out: the place has no position on the map.</source><translation>已跳过：该地点在地图上没有位置。</translation></message>
<message><source>Left out: the position lies outside the map's CRS.</source><translation>已跳过：位置超出地图坐标系的范围。</translation></message>
<message><source>Left out: the source lies off the terrain.</source><translation>已跳过：源位于地形范围之外。</translation></message>
<message><source>Left out: the strike has no time.</source><translation>已跳过：该落雷没有时间。</translation></message>
<message><source>Left out: the terrain has no height at the far end.</source><translation>已跳过：远端没有地形高度。</translation></message>
<message><source>Left out: the terrain has no height at the site, so the mast has nothing to stand on.</source><translation>已跳过：站点处没有地形高程，天线塔无处可立。</translation></message>
<message><source>Left out: the terrain has no height there.</source><translation>已跳过：该处没有地形高程。</translation></message>
<message><source>Left out: the terrain lies beyond its range.</source><translation>已跳过：地形在其作用距离之外。</translation></message>
<message><source>Left out: “{field}” is blank.</source><translation>已跳过：“{field}”为空。</translation></message>
<message><source>Left out: “{layer}” has no place of this name.</source><translation>已跳过：“{layer}”中没有此名称的地点。</translation></message>
<message><source>Left out: “{layer}” has no readings of its gauge, only of {names}.</source><translation>已跳过：“{layer}”中没有该水位站的读数，只有 {names} 的读数。</translation></message>
<message><source>Left out: “{layer}” has several places of this name.</source><translation>已跳过：“{layer}”中有多个同名地点。</translation></message>
<message><source>Legend</source><translation>图例</translation></message>
<message><source>Lens</source><translation>镜头</translation></message>
<message><source>Less its cable's loss.</source><translation>已扣除馈线损耗。</translation></message>
<message><source>Level</source><translation>水位</translation></message>
<message><source>Level field</source><translation>水位字段</translation></message>
<message><source>Level unit</source><translation>水位单位</translation></message>
<message><source>Level {level} m</source><translation>水位 {level} m</translation></message>
<message><source>Levels</source><translation>层数</translation></message>
<message><source>Light column</source><translation>光柱</translation></message>
<message><source>Light winds</source><translation>微风</translation></message>
<message><source>Lightning</source><translation>闪电</translation></message>
<message><source>Lights the ground and buildings, with shadows. Off restores QGIS's look.</source><translation>照亮地面和建筑并产生阴影。关闭则恢复 QGIS 的外观。</translation></message>
<message><source>Line</source><translation>线</translation></message>
<message><source>Line colour</source><translation>线颜色</translation></message>
<message><source>Line drawing</source><translation>线描</translation></message>
<message><source>Line width</source><translation>线宽</translation></message>
<message><source>Line {0}: {1}</source><translation>第 {0} 行：{1}</translation></message>
<message><source>Lines</source><translation>线</translation></message>
<message><source>Lines that make the polygons they run through rivers.</source><translation>这些线穿过的多边形将成为河流。</translation></message>
<message><source>Lists the area, the buildings and the kilometres of road that a flood or a fire has reached at each time, and when it reaches each named asset. Choose those layers in the effect's panel, under What it reaches.
It counts on the effect's own grid, and knows no floor levels or bridges.</source><translation>列出洪水或火灾在每个时刻波及的面积、建筑和道路公里数，以及何时波及各命名设施。请在效果面板的“波及对象”下选择这些图层。
它在效果自身的格网上统计，不考虑楼面高度和桥梁。</translation></message>
<message><source>Lit windows</source><translation>亮灯的窗户</translation></message>
<message><source>Live</source><translation>实时</translation></message>
<message><source>Live delay</source><translation>实时延迟</translation></message>
<message><source>Load Style</source><translation>加载样式</translation></message>
<message><source>Load Style…</source><translation>加载样式…</translation></message>
<message><source>Local solar time, in which the sun is highest near 12:00.</source><translation>当地太阳时，太阳在 12:00 前后最高。</translation></message>
<message><source>Longest gap</source><translation>最长间断</translation></message>
<message><source>Look</source><translation>外观</translation></message>
<message><source>Look Through</source><translation>摄像机视角</translation></message>
<message><source>Loop</source><translation>循环</translation></message>
<message><source>Lost if it fails</source><translation>失效时的损失</translation></message>
<message><source>Low</source><translation>低</translation></message>
<message><source>Lower values are left out. It is in the moment's unit.</source><translation>更低的值不显示。单位与观测量相同。</translation></message>
<message><source>Lowest elevation</source><translation>最小仰角</translation></message>
<message><source>Lowest value</source><translation>最低值</translation></message>
<message><source>Lowest visible altitude</source><translation>最低可见海拔</translation></message>
<message><source>Lowest visible height</source><translation>最低可见高度</translation></message>
<message><source>Lowest visible height {0:.1f} m above ground</source><translation>最低可见高度：离地 {0:.1f} m</translation></message>
<message><source>METAR weather</source><translation>METAR 天气</translation></message>
<message><source>Made-up islands in the burnt ground, besides a polygon's holes.</source><translation>过火区内虚构的未燃斑块，多边形自身的洞除外。</translation></message>
<message><source>Magnitude</source><translation>量值</translation></message>
<message><source>Makes a PDF about a flood or a fire, and a print layout that you can edit. Its first page has the worst figures, a 3D picture and a plot. A map, the table of Impact over time, the named assets and the method follow.</source><translation>生成关于洪水或火灾的 PDF 和可编辑的打印布局。首页包含最严重时的数字、一张三维图片和一幅图表，随后是地图、影响随时间变化的表格、命名设施和方法。</translation></message>
<message><source>Makes a PDF about the radars or the cameras of an effect layer, and a print layout that you can edit. It has maps, a 3D picture, the shares covered, the gaps, what is lost if one site fails, a page for each site, and the method.
Every value comes from the effect layer, and the terrain from the project. The model is line of sight alone, as in Radar coverage and Camera coverage.</source><translation>为效果图层中的雷达或摄像机生成 PDF 和可编辑的打印布局。内容包括地图、三维图片、覆盖比例、盲区、单个站点失效的损失、每个站点一页以及方法说明。
所有值取自效果图层，地形取自工程。模型仅考虑通视，与雷达覆盖和摄像机覆盖相同。</translation></message>
<message><source>Map time (UTC)</source><translation>地图时间（UTC）</translation></message>
<message><source>Map time from</source><translation>地图时间起</translation></message>
<message><source>Map time to</source><translation>地图时间止</translation></message>
<message><source>Maps a weather radar's volumes, from ODIM HDF5 or CfRadial files. A series gives a band for each time, and several radars are merged.
Air that no beam reached is empty. Where the radar looked and found nothing, rain and liquid are 0. The other products are empty there too, and a band called Measured tells the two apart.</source><translation>把 ODIM HDF5 或 CfRadial 文件中的天气雷达体扫制成地图。时间序列的每个时刻一个波段，多部雷达会合并。
波束未到达的空域为空。雷达已探测但无回波处，降雨和液态水为 0；其他产品在那里也为空，由名为“已探测”的波段区分两者。</translation></message>
<message><source>Maps the best pixel density that any camera gives to a face, in pixels a metre. It is 0 where no camera reaches the lowest band, and nodata inside buildings and far from any camera or zone.
Without an elevation, the ground is the project's terrain, as in the camera effect. A sweeping camera counts wherever it can turn to, though it sees only part of that at a time.</source><translation>输出任一摄像机对人脸的最佳像素密度（像素每米）。没有摄像机达到最低分级处为 0，建筑物内以及远离摄像机和区域处为无数据。
没有高程数据时使用工程的地形，与摄像机效果一致。转动的摄像机在其能转到的所有方向都计入，尽管同一时刻只能看到其中一部分。</translation></message>
<message><source>Maps the lowest height above ground, in metres, at which any site sees a target. Sight lines follow geodesics over a refracting earth, at the elevation's full resolution.
Cells out of range, outside the beam or in a void are nodata. A void hides nothing, and what lies behind it is marked in the Uncertain output.
A site with no ground under it is left out, unless it has an antenna altitude.</source><translation>输出任一站点能看到目标的最低离地高度（米）。视线沿大地线并考虑大气折射，按高程数据的全分辨率计算。
超出作用距离、位于波束之外或数据空洞内的像元为无数据。数据空洞不产生遮挡，其后方在“不确定”输出中标出。
下方没有地面的站点会被跳过，除非给出了天线海拔。</translation></message>
<message><source>Maps the minutes at which a fire arrives, for the fire effect to play. It is an illustration and no forecast: do not use it for decisions about safety.
The fire grows in ellipses that the wind and the slope stretch, by the relations of the Canadian Forest Fire Behavior Prediction System. Fuel and wind are the same everywhere, and there is no spotting, crowning or firefighting. Voids and barriers do not burn.</source><translation>输出火到达各处的分钟数，供火效果播放。这只是示意而非预报：请勿用于安全决策。
火按椭圆扩展，受风和坡度拉伸，采用加拿大林火行为预报系统的关系式。可燃物和风处处相同，不考虑飞火、树冠火和扑救。数据空洞和阻隔带不会燃烧。</translation></message>
<message><source>Maps the probability, from 0 to 1, that the best single radar detects a target in one look. It is 0 where the target is hidden or outside the beam, and nodata out of range.
With a peak power and a noise power, the radar equation gives the signal-to-noise ratio. Otherwise a steady target is detected half the time at the range. The echo weakens with the fourth power of the slant range.
The model leaves out clutter, jamming, reflections from the ground, losses in the air and the shape of the beam.</source><translation>绘制最佳单部雷达一次观测发现目标的概率（0 到 1）。目标被遮挡或在波束之外时为 0，超出距离为无数据。
给出峰值功率和噪声功率时，由雷达方程得到信噪比；否则认为稳定目标在最大距离处的发现概率为一半。回波随斜距的四次方减弱。
模型不考虑杂波、干扰、地面反射、大气损耗和波束形状。</translation></message>
<message><source>Maps the share of a round beam, from 0 to 1, that terrain blocks, with one band for each tilt. Partial blockage is what a cell's own ground blocks; cumulative blockage is the most that any ground from the antenna to that cell does.
Where ranges overlap, each cell tells of the site that is blocked least.</source><translation>输出圆形波束被地形遮挡的比例（0 到 1），每个仰角一个波段。局部遮挡率是像元自身地面造成的遮挡；累积遮挡率是从天线到该像元之间的最大遮挡。
作用范围重叠处，每个像元取遮挡最小的站点。</translation></message>
<message><source>Maps the strongest signal from a set of transmitters: its path loss, its level and which site sends it. The loss is free space plus ITU-R's delta-Bullington diffraction, as in Radio path profile, at the elevation's full resolution.
For a sector antenna, give its azimuth and its horizontal beam width. A mast with three sectors is three points.</source><translation>绘制一组发射机中最强的信号：路径损耗、电平及其来源站点。损耗为自由空间损耗加 ITU-R 的 delta-Bullington 绕射，与无线电路径剖面相同，按高程的原始分辨率计算。
扇区天线请给出方位角和水平波束宽度。三扇区的塔用三个点表示。</translation></message>
<message><source>Maps where the terrain blocks this radar's own beams.</source><translation>绘制地形遮挡该雷达波束的位置。</translation></message>
<message><source>Marker</source><translation>标记</translation></message>
<message><source>Mast height</source><translation>塔高</translation></message>
<message><source>Measured</source><translation>已探测</translation></message>
<message><source>Medium</source><translation>中</translation></message>
<message><source>Method and assumptions</source><translation>方法与假设</translation></message>
<message><source>Metres</source><translation>米</translation></message>
<message><source>Metres above ground; 0 where the ground is seen.</source><translation>离地高度（米）；地面可见处为 0。</translation></message>
<message><source>Metres above sea level.</source><translation>海拔（米）。</translation></message>
<message><source>Metres to the file's unit.</source><translation>文件中一个单位对应的米数。</translation></message>
<message><source>Metres.</source><translation>单位为米。</translation></message>
<message><source>Minutes.</source><translation>单位为分钟。</translation></message>
<message><source>Missing: pick a layer</source><translation>已丢失：请选择图层</translation></message>
<message><source>Model</source><translation>模型</translation></message>
<message><source>Model file</source><translation>模型文件</translation></message>
<message><source>Model results</source><translation>模型结果</translation></message>
<message><source>Model's unit</source><translation>模型单位</translation></message>
<message><source>Models</source><translation>模型</translation></message>
<message><source>Moment</source><translation>观测量</translation></message>
<message><source>Moment of the slice</source><translation>切片的观测量</translation></message>
<message><source>More than {limit} pairs of a site and a target in range. Filter the targets.</source><translation>作用距离内的站点与目标组合超过 {limit} 对。请过滤目标。</translation></message>
<message><source>Motion</source><translation>运动</translation></message>
<message><source>Move camera</source><translation>移动摄像机</translation></message>
<message><source>Moves the selected camera to where the 3D view is, as an edit to its layer.</source><translation>把所选摄像机移到三维视图的位置，作为对其图层的一次编辑。</translation></message>
<message><source>Muddy flood</source><translation>浑浊洪水</translation></message>
<message><source>N</source><translation>北</translation></message>
<message><source>NOISE needs a peak power (POWER) for the radar equation.</source><translation>NOISE 需要峰值功率 (POWER) 才能使用雷达方程。</translation></message>
<message><source>Name</source><translation>名称</translation></message>
<message><source>Name field</source><translation>名称字段</translation></message>
<message><source>Named assets</source><translation>命名设施</translation></message>
<message><source>Named assets reached</source><translation>波及的命名设施</translation></message>
<message><source>Names in the folder, with semicolons between them. * stands for any text.</source><translation>文件夹中的文件名，用分号分隔。* 代表任意文本。</translation></message>
<message><source>Natural Ground in 3D</source><translation>三维自然地表</translation></message>
<message><source>Natural water</source><translation>自然水体</translation></message>
<message><source>Near flakes</source><translation>近处雪花</translation></message>
<message><source>Near its end</source><translation>接近结束时</translation></message>
<message><source>Nearest site</source><translation>最近站点</translation></message>
<message><source>Needs a newer Effects 3D, or another plugin</source><translation>需要更新版本的 Effects 3D 或另一个插件</translation></message>
<message><source>Neither rain nor reflectivity is in {band}.</source><translation>{band}中既不是降雨也不是反射率。</translation></message>
<message><source>Nested surfaces</source><translation>嵌套等值面</translation></message>
<message><source>Network overlap</source><translation>组网重叠</translation></message>
<message><source>New sites must stand in it. Its summits join the candidates.</source><translation>新站点必须位于其中。其山顶会加入候选。</translation></message>
<message><source>Next</source><translation>下一个</translation></message>
<message><source>No 3D view is open</source><translation>没有打开的三维视图</translation></message>
<message><source>No band goes with {band}. Choose a second band or a second raster.</source><translation>没有与{band}配对的波段。请选择第二波段或第二栅格。</translation></message>
<message><source>No camera has a usable position and heading.</source><translation>没有位置和朝向都可用的摄像机。</translation></message>
<message><source>No echo lies on this line.</source><translation>这条线上没有回波。</translation></message>
<message><source>No effects are running</source><translation>没有正在运行的效果</translation></message>
<message><source>No entry</source><translation>禁入</translation></message>
<message><source>No ffmpeg that can write {kind} was found, so the film is saved as “{path}”. To get {kind}, install ffmpeg (Windows: winget install Gyan.FFmpeg; macOS: brew install ffmpeg), or choose its file under Settings &gt; Options &gt; Processing &gt; Providers &gt; Effects 3D.</source><translation>未找到能写入 {kind} 的 ffmpeg，因此视频保存为“{path}”。要得到 {kind}，请安装 ffmpeg（Windows：winget install Gyan.FFmpeg；macOS：brew install ffmpeg），或在 设置 &gt; 选项 &gt; 数据处理 &gt; 提供者 &gt; Effects 3D 中选择其文件。</translation></message>
<message><source>No field of “{layer}” holds the names of the origins and destinations.</source><translation>“{layer}”中没有字段包含起点和终点的名称。</translation></message>
<message><source>No field of “{layer}” names the gauges of “{series}”: {names}.</source><translation>“{layer}”中没有字段包含“{series}”的水位站：{names}。</translation></message>
<message><source>No file in {folder} is named after a gauge of “{layer}”.</source><translation>{folder} 中没有以“{layer}”的水位站命名的文件。</translation></message>
<message><source>No layer has an attribution, or rights in its metadata.</source><translation>没有图层带有署名或元数据中的权利信息。</translation></message>
<message><source>No limit</source><translation>不限</translation></message>
<message><source>No line of “{layer}” has both ends on “{dem}” and a length of {low} m to {high} km. Check both layers' CRS.</source><translation>“{layer}”中没有两端都在“{dem}”上且长度为 {low} m 至 {high} km 的线。请检查两个图层的坐标系。</translation></message>
<message><source>No point of “{layer}” stands on “{dem}”. Check both layers' CRS. A site off the elevation counts if it has an antenna altitude and the range to reach it.</source><translation>“{layer}”中没有点位于“{dem}”上。请检查两个图层的坐标系。高程范围之外的站点若设有天线海拔且距离足够，也会计入。</translation></message>
<message><source>No river on the terrain has a stage.</source><translation>地形上没有河流具有涨水高度。</translation></message>
<message><source>No single failure leaves a new gap.</source><translation>任何单点失效都不会产生新盲区。</translation></message>
<message><source>No track is drawn yet. Open a 3D view, with Show Effects in a New 3D View.</source><translation>尚未绘制轨迹。请用“在新三维视图中显示效果”打开三维视图。</translation></message>
<message><source>No usable source lies on “{dem}”. Check both layers' CRS.</source><translation>没有可用的源位于“{dem}”上。请检查两个图层的坐标系。</translation></message>
<message><source>Noise power</source><translation>噪声功率</translation></message>
<message><source>None</source><translation>无</translation></message>
<message><source>None: the ground is flat</source><translation>无：地面平坦</translation></message>
<message><source>Normal map</source><translation>法线贴图</translation></message>
<message><source>Normals</source><translation>法线</translation></message>
<message><source>North arrow</source><translation>指北针</translation></message>
<message><source>North is</source><translation>北向为</translation></message>
<message><source>North, or the sector's side</source><translation>正北或扇区边界</translation></message>
<message><source>Not covered</source><translation>未覆盖</translation></message>
<message><source>Not reached</source><translation>未波及</translation></message>
<message><source>Not seen</source><translation>不可见</translation></message>
<message><source>Not set</source><translation>未设置</translation></message>
<message><source>Not shown: the terrain or the water surface has no height at the source.</source><translation>未显示：水源处没有地形或水面高程。</translation></message>
<message><source>Not shown: the water has no level of its own, and the terrain has no height there.</source><translation>未显示：水体没有自己的水位，且该处没有地形高程。</translation></message>
<message><source>Not shown: the water's level lies below the terrain.</source><translation>未显示：水位低于地形。</translation></message>
<message><source>Nothing below this angle is seen.</source><translation>低于此角度的目标不可见。</translation></message>
<message><source>Nothing found</source><translation>无回波</translation></message>
<message><source>Nothing further counts, such as beyond its lamp.</source><translation>更远处不计入，例如补光范围之外。</translation></message>
<message><source>Nothing is drawn above this altitude.</source><translation>高于此海拔不绘制。</translation></message>
<message><source>Nothing is drawn below the ground.</source><translation>地面以下不绘制。</translation></message>
<message><source>Nothing is drawn below this altitude.</source><translation>低于此海拔不绘制。</translation></message>
<message><source>ODIM HDF5 or CfRadial. Without one, a made-up storm is shown.</source><translation>ODIM HDF5 或 CfRadial。留空则显示虚构的风暴。</translation></message>
<message><source>OUTPUT: the report's name must end in .pdf.</source><translation>OUTPUT：报告的文件名必须以 .pdf 结尾。</translation></message>
<message><source>Object field</source><translation>对象字段</translation></message>
<message><source>Observe</source><translation>观察</translation></message>
<message><source>Obstacles</source><translation>障碍物</translation></message>
<message><source>Ocean</source><translation>海洋</translation></message>
<message><source>Of a box, a sphere or the cone's mouth.</source><translation>长方体、球体或锥口的宽度。</translation></message>
<message><source>Of a building that states none.</source><translation>用于未给出高度的建筑物。</translation></message>
<message><source>Of a column or a cone.</source><translation>光柱或光锥的高度。</translation></message>
<message><source>Of a particle.</source><translation>单个粒子的寿命。</translation></message>
<message><source>Of a streak.</source><translation>流线的尺寸。</translation></message>
<message><source>Of a wireframe or a hologram.</source><translation>用于线框或全息外观。</translation></message>
<message><source>Of deep water.</source><translation>深水的颜色。</translation></message>
<message><source>Of its front, glTF's +Z, clockwise from true north.</source><translation>模型正面（glTF 的 +Z）的方向，自真北顺时针。</translation></message>
<message><source>Of one sweep and back, or one turn.</source><translation>往返扫描一次或旋转一圈的时间。</translation></message>
<message><source>Of the buildings and roads that are reached.</source><translation>被波及的建筑和道路的颜色。</translation></message>
<message><source>Of the depth classes and their legend.</source><translation>水深分级及其图例的单位。</translation></message>
<message><source>Of the effects.</source><translation>各效果的图例。</translation></message>
<message><source>Of the fire at a point. A wide one burns as a ring.</source><translation>点状火的宽度。较宽时呈环形燃烧。</translation></message>
<message><source>Of the fire's head, on level ground in this wind.</source><translation>在此风速下平地上火头的速度。</translation></message>
<message><source>Of the frustum.</source><translation>视锥的颜色。</translation></message>
<message><source>Of the gradient and the scan, above the ground.</source><translation>渐变和扫描线的离地高度。</translation></message>
<message><source>Of the outlines and the scan line.</source><translation>轮廓和扫描线的颜色。</translation></message>
<message><source>Of the results.</source><translation>结果的像元大小。</translation></message>
<message><source>Of the same site, band by band.</source><translation>对应同一站点，逐波段给出。</translation></message>
<message><source>Of the streaks, above the ground.</source><translation>流线的离地高度。</translation></message>
<message><source>Of their light.</source><translation>其灯光的颜色。</translation></message>
<message><source>Off</source><translation>关闭</translation></message>
<message><source>Off, nothing flashes. No preset turns it back on.</source><translation>关闭后不会闪光，任何预设都不会重新开启。</translation></message>
<message><source>Offset east</source><translation>向东偏移</translation></message>
<message><source>Offset north</source><translation>向北偏移</translation></message>
<message><source>On a globe, effects are still pictures. They move in a 3D map view.</source><translation>在地球视图中效果为静态图片，在三维地图视图中才会动。</translation></message>
<message><source>On a line that flows both ways.</source><translation>用于双向流动的线。</translation></message>
<message><source>On a wall within</source><translation>贴墙距离</translation></message>
<message><source>On the ground</source><translation>贴地</translation></message>
<message><source>On the ground. From afar, the layer grows so that it stays readable.</source><translation>地面上的尺寸。远看时图层会放大以保持清晰。</translation></message>
<message><source>On the mast</source><translation>位于塔顶</translation></message>
<message><source>On the screen.</source><translation>屏幕上的尺寸。</translation></message>
<message><source>One sweep</source><translation>单个扫描</translation></message>
<message><source>One that would cover another is left out.</source><translation>会遮住其他标注的标注不显示。</translation></message>
<message><source>Only the first two hide what is behind them.</source><translation>只有前两种会遮挡后方物体。</translation></message>
<message><source>Only the first {seconds} seconds of its video are played.</source><translation>仅播放其视频的前 {seconds} 秒。</translation></message>
<message><source>Only the last {count} section lines are drawn.</source><translation>只绘制最后 {count} 条剖面线。</translation></message>
<message><source>Only the strikes' first day is played. The temporal controller picks others.</source><translation>只播放落雷数据的第一天。其他日期请用时间控制器选择。</translation></message>
<message><source>Only these files</source><translation>仅这些文件</translation></message>
<message><source>Opacity</source><translation>不透明度</translation></message>
<message><source>Open 3D View</source><translation>打开三维视图</translation></message>
<message><source>Open Weather Radar…</source><translation>打开天气雷达…</translation></message>
<message><source>Open a 3D view first, with Show Effects in a New 3D View.</source><translation>请先用“在新的三维视图中显示效果”打开三维视图。</translation></message>
<message><source>Open the Demo</source><translation>打开演示</translation></message>
<message><source>OpenGL 3.3 is not available. Update the graphics driver or, on a machine with no display, run under xvfb-run.</source><translation>OpenGL 3.3 不可用。请更新显卡驱动；在没有显示器的机器上请通过 xvfb-run 运行。</translation></message>
<message><source>Or clip it.</source><translation>或将其裁剪。</translation></message>
<message><source>Or shorten the duration.</source><translation>或缩短持续时间。</translation></message>
<message><source>Or shorten the range.</source><translation>或缩短距离。</translation></message>
<message><source>Or take sites that lie closer together.</source><translation>或选用彼此更近的站点。</translation></message>
<message><source>Orbit</source><translation>环绕</translation></message>
<message><source>Orbit (°)</source><translation>环绕角度（°）</translation></message>
<message><source>Origin field</source><translation>起点字段</translation></message>
<message><source>Origins and destinations</source><translation>起点与终点</translation></message>
<message><source>Other ground</source><translation>其他地面数据</translation></message>
<message><source>Outlasts any one failure</source><translation>任一失效后仍覆盖</translation></message>
<message><source>Outline</source><translation>轮廓</translation></message>
<message><source>Outlines</source><translation>轮廓线</translation></message>
<message><source>Outside every beam</source><translation>在所有波束之外</translation></message>
<message><source>Over the ground.</source><translation>相对地面。</translation></message>
<message><source>Overcast</source><translation>阴天</translation></message>
<message><source>Overlap</source><translation>重叠</translation></message>
<message><source>Overlap count</source><translation>重叠数</translation></message>
<message><source>Overview</source><translation>概览</translation></message>
<message><source>PLOT holds the first {shown} of {total} paths. Select the ones that you need.</source><translation>PLOT 只含 {total} 条路径中的前 {shown} 条。请选中所需的路径。</translation></message>
<message><source>PRIVACY: cameras see into {seen} of the {count} privacy zones.</source><translation>PRIVACY：{count} 个隐私区域中有 {seen} 个被摄像机看到。</translation></message>
<message><source>Page</source><translation>页</translation></message>
<message><source>Pan</source><translation>水平转角</translation></message>
<message><source>Panning</source><translation>云台</translation></message>
<message><source>Paper</source><translation>纸张</translation></message>
<message><source>Paper model</source><translation>纸模型</translation></message>
<message><source>Partial blockage</source><translation>局部遮挡率</translation></message>
<message><source>Particles</source><translation>粒子</translation></message>
<message><source>Particles a second, for each feature.</source><translation>每个要素每秒发射的粒子数。</translation></message>
<message><source>Particles alone</source><translation>仅粒子</translation></message>
<message><source>Particles that start together, besides the rate.</source><translation>在发射速率之外同时发出的粒子数。</translation></message>
<message><source>Particles, {rate_per_s}</source><translation>粒子，{rate_per_s}</translation></message>
<message><source>Partly hidden: the river strays from the valley floor, and water cannot climb.</source><translation>部分被遮挡：河流偏离了谷底，而水不能向上流。</translation></message>
<message><source>Parts of the tracks lie in range where the terrain has no heights.</source><translation>部分轨迹在距离之内，但那里没有地形高度。</translation></message>
<message><source>Passes</source><translation>渲染通道</translation></message>
<message><source>Path</source><translation>路径</translation></message>
<message><source>Path loss</source><translation>路径损耗</translation></message>
<message><source>Path name</source><translation>路径名称</translation></message>
<message><source>Paths</source><translation>路径</translation></message>
<message><source>Pause</source><translation>间歇</translation></message>
<message><source>Pause Effects</source><translation>暂停效果</translation></message>
<message><source>Peak power</source><translation>峰值功率</translation></message>
<message><source>Perceive</source><translation>察觉</translation></message>
<message><source>Period</source><translation>周期</translation></message>
<message><source>Picture</source><translation>图片</translation></message>
<message><source>Picture height</source><translation>画面高度</translation></message>
<message><source>Picture width</source><translation>画面宽度</translation></message>
<message><source>Picture: a video needs the program ffmpeg, which was not found.</source><translation>图片：视频需要 ffmpeg 程序，但未找到该程序。</translation></message>
<message><source>Picture: “{path}” is not a video that can be read.</source><translation>图片：“{path}”不是可读取的视频。</translation></message>
<message><source>Picture…</source><translation>图片…</translation></message>
<message><source>Pipeline</source><translation>管道</translation></message>
<message><source>Pitch</source><translation>俯仰角</translation></message>
<message><source>Pixels a metre</source><translation>像素每米</translation></message>
<message><source>Pixels a metre.</source><translation>单位为像素每米。</translation></message>
<message><source>Pixels a metre: by default to detect, observe, recognise and identify.</source><translation>像素每米：默认对应探测、观察、识别和辨认。</translation></message>
<message><source>Pixels.</source><translation>单位为像素。</translation></message>
<message><source>Place field</source><translation>地点字段</translation></message>
<message><source>Place labels</source><translation>地名标注</translation></message>
<message><source>Places</source><translation>地点</translation></message>
<message><source>Plain disc (ignores terrain)</source><translation>简单圆盘（忽略地形）</translation></message>
<message><source>Plain flame</source><translation>普通火焰</translation></message>
<message><source>Plain text, at the foot.</source><translation>纯文本，显示在底部。</translation></message>
<message><source>Play</source><translation>播放</translation></message>
<message><source>Playback</source><translation>回放</translation></message>
<message><source>Plays the file's animation. Off shows its rest pose.</source><translation>播放文件的动画。关闭则显示静止姿态。</translation></message>
<message><source>Plot Section</source><translation>剖面图</translation></message>
<message><source>Plume length</source><translation>烟羽长度</translation></message>
<message><source>Points and lines burn no ground, so they reach nothing.</source><translation>点和线不会烧毁地面，因此不会波及任何对象。</translation></message>
<message><source>Points at which it strikes, at their own times if they have any.</source><translation>落雷的位置；带有时间时按各自的时间发生。</translation></message>
<message><source>Points or areas that a table's origins and destinations name.</source><translation>表格中起点和终点所指的点或面。</translation></message>
<message><source>Points that flash as the sweep crosses them, where the radar sees them. Each is at its Z, or else at the target height.</source><translation>雷达可见时，扫描线经过即闪亮的点。各点位于其 Z 值处，没有 Z 值时位于目标高度。</translation></message>
<message><source>Points that share it are one track.</source><translation>该值相同的点构成一条轨迹。</translation></message>
<message><source>Points, or a table with coordinates. Their series set the stage between them.</source><translation>点，或带坐标的表格。其时间序列决定各站之间的涨水高度。</translation></message>
<message><source>Polar plot</source><translation>极坐标图</translation></message>
<message><source>Polarisation</source><translation>极化</translation></message>
<message><source>Pool</source><translation>泳池</translation></message>
<message><source>Pose</source><translation>位姿</translation></message>
<message><source>Position</source><translation>位置</translation></message>
<message><source>Preparing {layer}</source><translation>正在准备 {layer}</translation></message>
<message><source>Preset</source><translation>预设</translation></message>
<message><source>Preview</source><translation>预览</translation></message>
<message><source>Privacy check</source><translation>隐私检查</translation></message>
<message><source>Privacy zones</source><translation>隐私区域</translation></message>
<message><source>Probability of detection</source><translation>发现概率</translation></message>
<message><source>Probability of false alarm</source><translation>虚警概率</translation></message>
<message><source>Product</source><translation>产品</translation></message>
<message><source>Profile</source><translation>剖面</translation></message>
<message><source>Profiles</source><translation>剖面</translation></message>
<message><source>Project wind</source><translation>工程的风</translation></message>
<message><source>Pulse</source><translation>脉冲</translation></message>
<message><source>Pulses</source><translation>脉冲</translation></message>
<message><source>PyOpenGL cannot be loaded ({error}). Install the plugin from its zip.</source><translation>无法加载 PyOpenGL（{error}）。请从 zip 文件安装插件。</translation></message>
<message><source>QGIS did not start its 3D engine.</source><translation>QGIS 未能启动三维引擎。</translation></message>
<message><source>QGIS has not indexed “{layer}” yet. Wait for it, or convert it to COPC.</source><translation>QGIS 尚未为“{layer}”建立索引。请等待，或将其转换为 COPC。</translation></message>
<message><source>QGIS layer style file (*.qml)</source><translation>QGIS 图层样式文件 (*.qml)</translation></message>
<message><source>QGIS lays maps on “{layer}” only in a Mercator CRS, such as EPSG:3857.</source><translation>QGIS 只在墨卡托坐标系（如 EPSG:3857）下把地图贴到“{layer}”上。</translation></message>
<message><source>QGIS's scene</source><translation>QGIS 场景</translation></message>
<message><source>Quality</source><translation>画质</translation></message>
<message><source>Quality and Diagnostics</source><translation>画质与诊断</translation></message>
<message><source>RANGE: the longest is {range} m, which is less than a cell of “{dem}” ({cell} m). Ranges are in metres. For a field in km, multiply it by 1000.</source><translation>RANGE：最大距离为 {range} m，小于“{dem}”的一个像元（{cell} m）。距离以米为单位。以 km 为单位的字段请乘以 1000。</translation></message>
<message><source>Radar</source><translation>雷达</translation></message>
<message><source>Radar Echoes</source><translation>雷达回波</translation></message>
<message><source>Radar coverage</source><translation>雷达覆盖</translation></message>
<message><source>Radar equation</source><translation>雷达方程</translation></message>
<message><source>Radar file or folder</source><translation>雷达文件或文件夹</translation></message>
<message><source>Radar files</source><translation>雷达文件</translation></message>
<message><source>Radar map</source><translation>雷达图</translation></message>
<message><source>Radar sites</source><translation>雷达站点</translation></message>
<message><source>Radial velocity</source><translation>径向速度</translation></message>
<message><source>Radiative power</source><translation>辐射功率</translation></message>
<message><source>Radio</source><translation>无线电</translation></message>
<message><source>Radio path profile</source><translation>无线电路径剖面</translation></message>
<message><source>Radio paths</source><translation>无线电路径</translation></message>
<message><source>Radio signal coverage</source><translation>无线电信号覆盖</translation></message>
<message><source>Radius</source><translation>半径</translation></message>
<message><source>Radius on screen</source><translation>屏幕上的半径</translation></message>
<message><source>Rain</source><translation>雨</translation></message>
<message><source>Rain and snow</source><translation>雨与雪</translation></message>
<message><source>Rain follows Z = 200 R^1.6 on the lowest sweep.</source><translation>降雨按最低扫描的 Z = 200 R^1.6 计算。</translation></message>
<message><source>Rain rate</source><translation>雨强</translation></message>
<message><source>Rain {0:.3g} mm/h</source><translation>雨 {0:.3g} mm/h</translation></message>
<message><source>Rain {rain_mm_h}</source><translation>雨 {rain_mm_h}</translation></message>
<message><source>Raise by</source><translation>抬升</translation></message>
<message><source>Raise footprints</source><translation>拉伸建筑底面</translation></message>
<message><source>Ramp</source><translation>色带</translation></message>
<message><source>Range</source><translation>距离</translation></message>
<message><source>Range is given</source><translation>使用给定距离</translation></message>
<message><source>Range rings</source><translation>距离环</translation></message>
<message><source>Raster</source><translation>栅格</translation></message>
<message><source>Raster band</source><translation>栅格波段</translation></message>
<message><source>Raster holds</source><translation>栅格内容</translation></message>
<message><source>Raster unit</source><translation>栅格单位</translation></message>
<message><source>Rate</source><translation>速率</translation></message>
<message><source>Reach</source><translation>扩展距离</translation></message>
<message><source>Reached</source><translation>已波及</translation></message>
<message><source>Reached (UTC)</source><translation>波及时间（UTC）</translation></message>
<message><source>Reached colour</source><translation>波及颜色</translation></message>
<message><source>Read its whole folder</source><translation>读取整个文件夹</translation></message>
<message><source>Readings</source><translation>读数</translation></message>
<message><source>Realistic</source><translation>逼真</translation></message>
<message><source>Received level</source><translation>接收电平</translation></message>
<message><source>Receiver's gain</source><translation>接收增益</translation></message>
<message><source>Receiver's height</source><translation>接收高度</translation></message>
<message><source>Recognise</source><translation>识别</translation></message>
<message><source>Red faces east on the map, green north, and blue up.</source><translation>红色朝地图东方，绿色朝北，蓝色朝上。</translation></message>
<message><source>Redrawn</source><translation>重绘</translation></message>
<message><source>Reflectivity</source><translation>反射率</translation></message>
<message><source>Relief</source><translation>地貌</translation></message>
<message><source>Remove</source><translation>移除</translation></message>
<message><source>Render 3D picture</source><translation>渲染三维图片</translation></message>
<message><source>Render 3D video</source><translation>渲染三维视频</translation></message>
<message><source>Replace View</source><translation>替换视图</translation></message>
<message><source>Replaces the colour. It runs from 0 to the largest magnitude.</source><translation>取代颜色，从 0 到最大量值。</translation></message>
<message><source>Replaces the colour. It runs from 0 to the largest volume, or else speed.</source><translation>取代颜色，从 0 到最大流量，否则到最大速度。</translation></message>
<message><source>Replaces the size in metres.</source><translation>取代以米为单位的大小。</translation></message>
<message><source>Replaces the two colours: a QGIS ramp, or colours parted by semicolons.</source><translation>取代两种颜色：QGIS 色带，或以分号分隔的颜色。</translation></message>
<message><source>Replaces the width on screen.</source><translation>取代屏幕上的宽度。</translation></message>
<message><source>Replay in a loop</source><translation>循环回放</translation></message>
<message><source>Report</source><translation>报告</translation></message>
<message><source>Report time</source><translation>报告时间</translation></message>
<message><source>Resolution</source><translation>分辨率</translation></message>
<message><source>Restart Effects</source><translation>重新开始效果</translation></message>
<message><source>Reused</source><translation>复用</translation></message>
<message><source>Right side down.</source><translation>右侧向下为正。</translation></message>
<message><source>Ripple size</source><translation>涟漪大小</translation></message>
<message><source>Ripple speed</source><translation>涟漪速度</translation></message>
<message><source>Ripples</source><translation>波纹</translation></message>
<message><source>Rise above normal flow</source><translation>高出常水位的涨幅</translation></message>
<message><source>Rising air. Flakes fall at 1 m/s, so more than that lifts them.</source><translation>上升气流。雪花以 1 m/s 下落，超过此值则被托起。</translation></message>
<message><source>Rising bands</source><translation>上升光带</translation></message>
<message><source>River</source><translation>河流</translation></message>
<message><source>River width</source><translation>河宽</translation></message>
<message><source>Roads</source><translation>道路</translation></message>
<message><source>Roads reached</source><translation>波及道路</translation></message>
<message><source>Roll</source><translation>横滚角</translation></message>
<message><source>Route</source><translation>路线</translation></message>
<message><source>Rows of a temporal layer that share its value, or else their geometry, are interpolated.</source><translation>时态图层中此字段值相同（否则为几何相同）的各行之间会插值。</translation></message>
<message><source>Rows of temporal targets that share its value are one moving object. Without one, a field such as mmsi or icao24 is used.</source><translation>时态目标中该值相同的行属于同一个运动对象。未设置时使用 mmsi 或 icao24 等字段。</translation></message>
<message><source>Run This Code</source><translation>运行此代码</translation></message>
<message><source>Run the Project's Shaders</source><translation>运行工程中的着色器</translation></message>
<message><source>Running stripes</source><translation>流动条纹</translation></message>
<message><source>Running totals</source><translation>实时合计</translation></message>
<message><source>S</source><translation>南</translation></message>
<message><source>SHARE: {wanted}% is not reached. The best sites found cover {covered}%.</source><translation>SHARE：未达到 {wanted}%。找到的最佳站点覆盖 {covered}%。</translation></message>
<message><source>SUPERSAMPLING: a side would exceed {most} pixels.</source><translation>SUPERSAMPLING：边长将超过 {most} 像素。</translation></message>
<message><source>Save Picture…</source><translation>保存图片…</translation></message>
<message><source>Save Style</source><translation>保存样式</translation></message>
<message><source>Save Style…</source><translation>保存样式…</translation></message>
<message><source>Scale</source><translation>缩放</translation></message>
<message><source>Scan</source><translation>扫描方式</translation></message>
<message><source>Scan period</source><translation>扫描周期</translation></message>
<message><source>Screening angle (°)</source><translation>遮蔽角（°）</translation></message>
<message><source>Scrutinise</source><translation>细察</translation></message>
<message><source>Sea level</source><translation>海平面</translation></message>
<message><source>Searchlight</source><translation>探照灯</translation></message>
<message><source>Second band</source><translation>第二波段</translation></message>
<message><source>Second raster</source><translation>第二栅格</translation></message>
<message><source>Second sweep</source><translation>第二扫描线</translation></message>
<message><source>Seconds</source><translation>秒</translation></message>
<message><source>Section</source><translation>剖面</translation></message>
<message><source>Section lines</source><translation>剖面线</translation></message>
<message><source>Sector</source><translation>扇区</translation></message>
<message><source>Sector from</source><translation>扇区起点</translation></message>
<message><source>Sector search, 310° to 50°</source><translation>扇区搜索，310° 至 50°</translation></message>
<message><source>Sector to</source><translation>扇区终点</translation></message>
<message><source>Seen</source><translation>可见</translation></message>
<message><source>Seen and hidden parts</source><translation>可见与不可见的部分</translation></message>
<message><source>Seen at {target_m} above ground</source><translation>离地 {target_m} 可见</translation></message>
<message><source>Seen at {target_m} above sea level</source><translation>海拔 {target_m} 可见</translation></message>
<message><source>Seen from 1,000 m up</source><translation>1,000 m 以上可见</translation></message>
<message><source>Seen from 100 m up</source><translation>100 m 以上可见</translation></message>
<message><source>Seen from 3,000 m up</source><translation>3,000 m 以上可见</translation></message>
<message><source>Seen from 30 m up</source><translation>30 m 以上可见</translation></message>
<message><source>Seen from 300 m up</source><translation>300 m 以上可见</translation></message>
<message><source>Seen only higher</source><translation>更高处才可见</translation></message>
<message><source>Select the one camera that is to move.</source><translation>请只选择一台要移动的摄像机。</translation></message>
<message><source>Selects and shows the next camera.</source><translation>选择并显示下一台摄像机。</translation></message>
<message><source>Sensitivity</source><translation>灵敏度</translation></message>
<message><source>Sensor width</source><translation>传感器宽度</translation></message>
<message><source>Series</source><translation>时间序列</translation></message>
<message><source>Series and Series file are both set. Clear one of them.</source><translation>“时间序列”和“时间序列文件”都已设置。请清除其中一个。</translation></message>
<message><source>Series file</source><translation>时间序列文件</translation></message>
<message><source>Series folder</source><translation>序列文件夹</translation></message>
<message><source>Set Up Scene</source><translation>设置场景</translation></message>
<message><source>Set it if the buildings do not stand on the terrain.</source><translation>建筑不在地形上时请设置此值。</translation></message>
<message><source>Set it to compare layers, or times, at one scale.</source><translation>设置此值可按同一尺度比较不同图层或时间。</translation></message>
<message><source>Set up terrain, sky and sun, and show the effect in 3D?</source><translation>是否设置地形、天空和太阳，并以三维显示效果？</translation></message>
<message><source>Shader</source><translation>着色器</translation></message>
<message><source>Shallow colour</source><translation>浅水颜色</translation></message>
<message><source>Shallow water</source><translation>浅水</translation></message>
<message><source>Shape</source><translation>形状</translation></message>
<message><source>Share</source><translation>比例</translation></message>
<message><source>Share covered (%)</source><translation>覆盖比例（%）</translation></message>
<message><source>Share covered in each zone</source><translation>各区域的覆盖比例</translation></message>
<message><source>Share of snow</source><translation>降雪比例</translation></message>
<message><source>Shield</source><translation>护盾</translation></message>
<message><source>Ship</source><translation>船</translation></message>
<message><source>Ships</source><translation>船舶</translation></message>
<message><source>Show Effects in a New 3D View</source><translation>在新的三维视图中显示效果</translation></message>
<message><source>Show above</source><translation>显示下限</translation></message>
<message><source>Show as</source><translation>显示为</translation></message>
<message><source>Show below</source><translation>显示上限</translation></message>
<message><source>Showers</source><translation>阵雨</translation></message>
<message><source>Shows the last section as a plot.</source><translation>以图表显示最后一个剖面。</translation></message>
<message><source>Shows the selected camera's view.</source><translation>显示所选摄像机的画面。</translation></message>
<message><source>Simple</source><translation>简单</translation></message>
<message><source>Simple is the cheap choice for many polygons.</source><translation>多边形很多时，“简单”开销更小。</translation></message>
<message><source>Simple surface</source><translation>简单水面</translation></message>
<message><source>Site</source><translation>站点</translation></message>
<message><source>Site name</source><translation>站点名称</translation></message>
<message><source>Sites</source><translation>站点</translation></message>
<message><source>Sites that are left out: {count}. The last page says why.</source><translation>跳过的站点：{count}。原因见最后一页。</translation></message>
<message><source>Sites that must see a place</source><translation>每处须被看到的站点数</translation></message>
<message><source>Sites to choose</source><translation>选取的站点数</translation></message>
<message><source>Size</source><translation>大小</translation></message>
<message><source>Size on screen</source><translation>屏幕大小</translation></message>
<message><source>Sky</source><translation>天空</translation></message>
<message><source>Sleet</source><translation>雨夹雪</translation></message>
<message><source>Smoke</source><translation>烟</translation></message>
<message><source>Smoke colour</source><translation>烟的颜色</translation></message>
<message><source>Smoke is lit by the sun, and sparks trail.</source><translation>烟受阳光照射，火花带有拖尾。</translation></message>
<message><source>Smooths edges.</source><translation>使边缘平滑。</translation></message>
<message><source>Snow</source><translation>雪</translation></message>
<message><source>Snow cover</source><translation>积雪</translation></message>
<message><source>Snow lies above this height in the terrain's datum.</source><translation>高于此高程（地形基准）处有积雪。</translation></message>
<message><source>Snow line</source><translation>雪线</translation></message>
<message><source>Snow {0:.3g} mm/h</source><translation>雪 {0:.3g} mm/h</translation></message>
<message><source>Snow {snow_mm_h}</source><translation>雪 {snow_mm_h}</translation></message>
<message><source>Snowfall</source><translation>降雪</translation></message>
<message><source>Snowflakes</source><translation>雪花</translation></message>
<message><source>Snowing for</source><translation>已降雪时长</translation></message>
<message><source>So many even times, and that of each gauge's highest reading.</source><translation>这么多个等间隔时刻，外加每个水位站最高读数的时刻。</translation></message>
<message><source>Soft dot</source><translation>柔和圆点</translation></message>
<message><source>Soft edge</source><translation>柔化边缘</translation></message>
<message><source>Software</source><translation>软件</translation></message>
<message><source>Some cells lie behind a void in “{dem}”, so the sites may cover less. The Uncertain output of Radar coverage maps them.</source><translation>部分像元位于“{dem}”的数据空洞之后，站点的实际覆盖可能更小。“雷达覆盖”的“不确定”输出会标出它们。</translation></message>
<message><source>Some lines of sight cross a void in “{dem}”, which hides nothing.</source><translation>部分视线经过“{dem}”中的空洞，空洞不遮挡任何东西。</translation></message>
<message><source>Some shadows are missing. {cause}</source><translation>缺少部分阴影。{cause}</translation></message>
<message><source>Source</source><translation>数据源</translation></message>
<message><source>Source layer</source><translation>源图层</translation></message>
<message><source>Source layer missing</source><translation>源图层丢失</translation></message>
<message><source>Source layers</source><translation>源图层</translation></message>
<message><source>Sources</source><translation>水源</translation></message>
<message><source>Spacing</source><translation>间距</translation></message>
<message><source>Spark or drop</source><translation>火花或水滴</translation></message>
<message><source>Sparks</source><translation>火花</translation></message>
<message><source>Sparks that fly from the flames.</source><translation>从火焰中飞出的火星。</translation></message>
<message><source>Specific differential phase</source><translation>差分传播相移率</translation></message>
<message><source>Spectrum width</source><translation>谱宽</translation></message>
<message><source>Specular</source><translation>高光</translation></message>
<message><source>Specular colour</source><translation>高光颜色</translation></message>
<message><source>Specular sharpness</source><translation>高光锐度</translation></message>
<message><source>Speed</source><translation>速度</translation></message>
<message><source>Speed and direction</source><translation>风速和风向</translation></message>
<message><source>Sphere</source><translation>球体</translation></message>
<message><source>Spot width</source><translation>火点宽度</translation></message>
<message><source>Spread rate</source><translation>蔓延速度</translation></message>
<message><source>Sprite</source><translation>粒子贴图</translation></message>
<message><source>Stage</source><translation>涨水高度</translation></message>
<message><source>Standing still</source><translation>静止</translation></message>
<message><source>Start colour</source><translation>起始颜色</translation></message>
<message><source>Start of the scale</source><translation>色标起点</translation></message>
<message><source>Start scale</source><translation>起始缩放</translation></message>
<message><source>Starting bearing</source><translation>起始方位</translation></message>
<message><source>Station radius</source><translation>站点半径</translation></message>
<message><source>Stations</source><translation>观测站</translation></message>
<message><source>Steady</source><translation>稳定</translation></message>
<message><source>Steam</source><translation>蒸汽</translation></message>
<message><source>Steps</source><translation>步数</translation></message>
<message><source>Still</source><translation>静止</translation></message>
<message><source>Still covered</source><translation>仍被覆盖</translation></message>
<message><source>Still water</source><translation>静水</translation></message>
<message><source>Stop Following</source><translation>停止跟随</translation></message>
<message><source>Stop at a share of</source><translation>达到此比例即停止</translation></message>
<message><source>Storey height</source><translation>层高</translation></message>
<message><source>Storm cell</source><translation>风暴单体</translation></message>
<message><source>Storyboard</source><translation>故事板</translation></message>
<message><source>Storyboard…</source><translation>故事板…</translation></message>
<message><source>Streaks</source><translation>流线</translation></message>
<message><source>Street level</source><translation>街面高度</translation></message>
<message><source>Strikes</source><translation>落雷点</translation></message>
<message><source>Study area</source><translation>研究区</translation></message>
<message><source>Style</source><translation>样式</translation></message>
<message><source>Stylised look</source><translation>风格化外观</translation></message>
<message><source>Subtitle</source><translation>副标题</translation></message>
<message><source>Such as schools and pumps. The table and the report say when each is reached.</source><translation>例如学校和泵站。表格和报告会说明各自何时被波及。</translation></message>
<message><source>Such as the client and the author.</source><translation>例如客户和作者。</translation></message>
<message><source>Summits to try</source><translation>尝试的山顶数</translation></message>
<message><source>Sun and sky</source><translation>太阳与天空</translation></message>
<message><source>Sun, Sky and Wind</source><translation>太阳、天空与风</translation></message>
<message><source>Sun, Sky and Wind…</source><translation>太阳、天空与风…</translation></message>
<message><source>Sunlight</source><translation>阳光</translation></message>
<message><source>Supersampling</source><translation>超采样</translation></message>
<message><source>Surface</source><translation>表面</translation></message>
<message><source>Surfaces at</source><translation>等值面的值</translation></message>
<message><source>Sweep</source><translation>扫描</translation></message>
<message><source>Swerling 1: many scatterers, from scan to scan</source><translation>Swerling 1：多个散射体，扫描间起伏</translation></message>
<message><source>Swerling 2: many scatterers, from pulse to pulse</source><translation>Swerling 2：多个散射体，脉冲间起伏</translation></message>
<message><source>Swerling 3: one main scatterer, from scan to scan</source><translation>Swerling 3：一个主散射体，扫描间起伏</translation></message>
<message><source>Swerling 4: one main scatterer, from pulse to pulse</source><translation>Swerling 4：一个主散射体，脉冲间起伏</translation></message>
<message><source>Swirl</source><translation>旋动</translation></message>
<message><source>Switch off 3D pictures to do without them.</source><translation>关闭“三维图片”即可不生成它们。</translation></message>
<message><source>Switch on the Processing plugin to export.</source><translation>导出前请启用“数据处理”插件。</translation></message>
<message><source>Switch on the Processing plugin to run this.</source><translation>请启用“处理”插件后再运行。</translation></message>
<message><source>TIMES: {times} sites must see a place, but only {count} can be chosen.</source><translation>TIMES：每处须被 {times} 个站点看到，但只能选 {count} 个。</translation></message>
<message><source>TRACKS: over {limit} km of track lie near the sensors. Filter the layer.</source><translation>TRACKS：传感器附近的轨迹超过 {limit} km。请过滤图层。</translation></message>
<message><source>Take the View</source><translation>采用此视角</translation></message>
<message><source>Takes all the files in the folder of the chosen file.</source><translation>采用所选文件所在文件夹中的全部文件。</translation></message>
<message><source>Target</source><translation>目标</translation></message>
<message><source>Target above</source><translation>目标高度基准</translation></message>
<message><source>Target height</source><translation>目标高度</translation></message>
<message><source>Target name field</source><translation>目标名称字段</translation></message>
<message><source>Target's echo</source><translation>目标回波</translation></message>
<message><source>Targets</source><translation>目标</translation></message>
<message><source>Terrain</source><translation>地形</translation></message>
<message><source>Terrain and data</source><translation>地形与数据</translation></message>
<message><source>Tests the geodesic from each line's first vertex to its last. Each line keeps its fields, and gains its least clearance, that as a share of the first Fresnel zone, the first mast that clears 60% of the zone (mast_needed_m) or just gives sight (mast_sight_m), and its free-space and diffraction loss.
Diffraction is by ITU-R's delta-Bullington method. A void on the way is bridged by a straight line, and the path is marked uncertain.</source><translation>检验每条线从首顶点到末顶点的测地线。每条线保留原有字段，并得到最小余隙、其占第一菲涅耳区的比例、使该区 60% 无遮挡（mast_needed_m）或刚好通视（mast_sight_m）所需的起点塔高，以及自由空间损耗和绕射损耗。
绕射采用 ITU-R 的 delta-Bullington 方法。途中的空洞用直线跨接，该路径标记为不确定。</translation></message>
<message><source>Textured</source><translation>带纹理</translation></message>
<message><source>The 2025 levels</source><translation>2025 版等级</translation></message>
<message><source>The 3D scene did not finish loading in {seconds} seconds.</source><translation>三维场景未能在 {seconds} 秒内加载完成。</translation></message>
<message><source>The 3D view of QGIS {version} is built in a way that this release does not know (no {part} found). Update the plugin, or use QGIS 3.40 or 3.44.</source><translation>本版本无法识别 QGIS {version} 三维视图的结构（未找到 {part}）。请更新插件，或使用 QGIS 3.40 或 3.44。</translation></message>
<message><source>The 3D view “{name}” has no animation.</source><translation>三维视图“{name}”没有动画。</translation></message>
<message><source>The amounts in {band} are in {unit}, over a time that it does not give.</source><translation>{band}中的累积量以 {unit} 为单位，但未给出时段。</translation></message>
<message><source>The angle between rows of the table.</source><translation>表中相邻两行之间的角度。</translation></message>
<message><source>The angle between the volume's grid lines; 0 for none.</source><translation>空域网格线之间的角度；0 表示不显示。</translation></message>
<message><source>The angle over which the trail fades.</source><translation>余辉逐渐消失所跨的角度。</translation></message>
<message><source>The angle swept: 360° for a dome, or else 120°.</source><translation>扫过的角度：球机为 360°，其他为 120°。</translation></message>
<message><source>The antenna lies inside a building.</source><translation>天线位于建筑物内部。</translation></message>
<message><source>The antenna's altitude lies below the terrain, so it sees next to nothing.</source><translation>天线海拔低于地形，几乎看不到任何目标。</translation></message>
<message><source>The antenna's height above sea level. Where set, it replaces the mast height.</source><translation>天线的海拔。设置后将取代塔高。</translation></message>
<message><source>The antenna's height above the ground.</source><translation>天线的离地高度。</translation></message>
<message><source>The areas and buildings that no camera should see.</source><translation>任何摄像机都不应看到的区域和建筑。</translation></message>
<message><source>The areas that should be covered.</source><translation>应当被覆盖的区域。</translation></message>
<message><source>The axis's angle above the horizon; 90 is up.</source><translation>轴线高于水平面的角度；90 为竖直向上。</translation></message>
<message><source>The band that holds the arrival times.</source><translation>存放到达时间的波段。</translation></message>
<message><source>The band that holds the rain.</source><translation>存放降雨数据的波段。</translation></message>
<message><source>The band with u, or the speed.</source><translation>存放 u 分量或风速的波段。</translation></message>
<message><source>The band with v, or the direction.</source><translation>存放 v 分量或风向的波段。</translation></message>
<message><source>The bands (DORI)</source><translation>分级 (DORI)</translation></message>
<message><source>The bands of “{layer}” have no times, so only one shows. Give each a range in the layer's temporal properties.</source><translation>“{layer}”的波段没有时间，因此只显示一个。请在图层的时间属性中为每个波段指定范围。</translation></message>
<message><source>The bearing at which it ends, clockwise. Equal bearings give the whole circle.</source><translation>扇区顺时针结束的方位。起止相同表示整圈。</translation></message>
<message><source>The burnt ground is that of the fire's perimeters or arrival times. Between two perimeters, the front moves evenly.</source><translation>过火地面取自火场边界或到达时间。在两条边界之间，火线匀速推进。</translation></message>
<message><source>The camera follows the next track.</source><translation>相机跟随下一条轨迹。</translation></message>
<message><source>The camera follows the track that you have clicked, or else the longest.</source><translation>相机跟随您点击的轨迹，否则跟随最长的轨迹。</translation></message>
<message><source>The cameras that reach the lowest band.</source><translation>达到最低分级的摄像机数。</translation></message>
<message><source>The check found a fault. Please copy this report into a bug report.</source><translation>检查发现了故障。请将此报告复制到错误报告中。</translation></message>
<message><source>The check was canceled.</source><translation>检查已取消。</translation></message>
<message><source>The colour of deep water, and the colour and opacity of a simple surface.</source><translation>深水的颜色，也是简单水面的颜色和不透明度。</translation></message>
<message><source>The colour of shallow water.</source><translation>浅水的颜色。</translation></message>
<message><source>The colour of sunlit fog and cloud.</source><translation>阳光下雾和云的颜色。</translation></message>
<message><source>The colour of the sweep and the rings.</source><translation>扫描线和距离环的颜色。</translation></message>
<message><source>The colours of the scale.</source><translation>色标的颜色。</translation></message>
<message><source>The cumulative blockage at full range, for each site, tilt and degree.</source><translation>各站点、各仰角、每一度方位在最大距离处的累积遮挡率。</translation></message>
<message><source>The detail of waves, cloud, rain and smoke in 3D views. Exports use the highest.</source><translation>三维视图中波浪、云、雨和烟的细节程度。导出时使用最高画质。</translation></message>
<message><source>The distance at which contrast falls to 5%. Set it for fog. Stations report 0 for anything under 50 m, so 0 is drawn as 25 m.</source><translation>对比度降至 5% 的距离，用于设置雾。观测站把 50 m 以下报告为 0，因此 0 按 25 m 绘制。</translation></message>
<message><source>The echo top at {dbz} dBZ is {height} km above sea level.</source><translation>{dbz} dBZ 的回波顶高为海拔 {height} km。</translation></message>
<message><source>The effect could not be built: {error}</source><translation>无法生成效果：{error}</translation></message>
<message><source>The effect “{layer}” is incomplete. {cause}</source><translation>效果“{layer}”不完整。{cause}</translation></message>
<message><source>The effect “{layer}” is missing from the picture. {cause}</source><translation>画面中缺少效果“{layer}”。{cause}</translation></message>
<message><source>The effect, with a link to its source.</source><translation>该效果及其与数据源的链接。</translation></message>
<message><source>The effective earth, in true radii: 4/3 for standard refraction, 1 for none.</source><translation>等效地球半径与真实半径之比：标准折射为 4/3，无折射为 1。</translation></message>
<message><source>The elevation lies beyond the range of every site.</source><translation>高程数据位于所有站点的作用距离之外。</translation></message>
<message><source>The eye and the target must differ, and have three numbers each.</source><translation>视点和目标必须不同，且各有三个数。</translation></message>
<message><source>The feature id of the site that sees lowest.</source><translation>可见高度最低的站点的要素 ID。</translation></message>
<message><source>The feature id of the strongest site.</source><translation>最强站点的要素 ID。</translation></message>
<message><source>The features</source><translation>各要素</translation></message>
<message><source>The fewest sites that cover this much are chosen.</source><translation>选出达到此覆盖量的最少站点。</translation></message>
<message><source>The field that names each site. Without one, a field such as “name” is taken.</source><translation>用于命名各站点的字段。未指定时，使用“name”之类的字段。</translation></message>
<message><source>The field that tells the series' gauges apart.</source><translation>用于区分时间序列中各水位站的字段。</translation></message>
<message><source>The figures are for the one state that the effect shows.</source><translation>这些数字对应效果所显示的唯一状态。</translation></message>
<message><source>The file of “{layer}” mixes kinds of line ends, so QGIS leaves out some of its rows. Save it again with one kind.</source><translation>“{layer}”的文件混用了不同的换行符，QGIS 因此遗漏了部分行。请用同一种换行符重新保存。</translation></message>
<message><source>The files are from {count} radars, and one layer shows at most {limit}.</source><translation>这些文件来自 {count} 部雷达，而一个图层最多显示 {limit} 部。</translation></message>
<message><source>The files must be on one drive.</source><translation>文件必须位于同一驱动器。</translation></message>
<message><source>The files of {name} give no beam width, so {width}° is taken.</source><translation>{name} 的文件未给出波束宽度，因此采用 {width}°。</translation></message>
<message><source>The first</source><translation>第一个</translation></message>
<message><source>The first comes as the emission starts.</source><translation>第一次爆发在发射开始时发生。</translation></message>
<message><source>The first is flown along.</source><translation>沿第一条线飞行。</translation></message>
<message><source>The flood shows the rise above normal flow; see Readings.</source><translation>洪水显示的是高出常水位的涨幅；见“读数”。</translation></message>
<message><source>The flood stops at its reach.</source><translation>洪水止于其扩展距离。</translation></message>
<message><source>The flooded ground as polygons.</source><translation>以多边形表示的淹没区。</translation></message>
<message><source>The freezing level</source><translation>同零度层高度</translation></message>
<message><source>The gaps are red, and the largest have letters. Separate gaps: {count}.</source><translation>盲区为红色，最大的几个标有字母。独立盲区数：{count}。</translation></message>
<message><source>The graphics driver rejected the shader {shader}, so that part is not drawn. Update the driver; it must support OpenGL 3.3. It said: {log}</source><translation>显卡驱动拒绝了着色器 {shader}，该部分不会绘制。请更新驱动，它必须支持 OpenGL 3.3。驱动信息：{log}</translation></message>
<message><source>The greatest angle from the emitter's axis.</source><translation>偏离发射器轴线的最大角度。</translation></message>
<message><source>The greatest value is {value}.</source><translation>最大值为 {value}。</translation></message>
<message><source>The ground is seen</source><translation>地面可见</translation></message>
<message><source>The ground is taken to be flat, as “{layer}” is not the project's terrain.</source><translation>“{layer}”不是工程的地形，因此地面按平坦处理。</translation></message>
<message><source>The ground is the project's terrain.</source><translation>地面采用工程的地形。</translation></message>
<message><source>The height of a footprint. By default it is the layer's 3D extrusion, else its fields height and levels, at 3 m a level, else 10 m.</source><translation>建筑轮廓的高度。默认使用图层的三维拉伸，其次使用字段 height 和 levels（每层 3 m），否则为 10 m。</translation></message>
<message><source>The height of each gauge's zero.</source><translation>各水位站零点的高度。</translation></message>
<message><source>The height of the surface, in the terrain's datum.</source><translation>水面的高程，采用地形的基准。</translation></message>
<message><source>The horizon within range, by true bearing.</source><translation>距离之内的地平线，按真方位排列。</translation></message>
<message><source>The initial value of {name} cannot be worked out. Write it as plain numbers.</source><translation>无法计算 {name} 的初始值。请直接写成数字。</translation></message>
<message><source>The kept sites and then the chosen ones, best first.</source><translation>先列保留的站点，再按优劣列入选的站点。</translation></message>
<message><source>The largest magnitude</source><translation>最大量值</translation></message>
<message><source>The largest volume</source><translation>最大流量</translation></message>
<message><source>The layer chosen for {parameter} is missing.</source><translation>为 {parameter} 选择的图层已丢失。</translation></message>
<message><source>The layer has more than {limit} features or parts, which is the most that is read at once. Filter the layer.</source><translation>图层的要素或部件超过 {limit} 个，已达一次读取的上限。请过滤图层。</translation></message>
<message><source>The layer has more than {limit} fixes. Filter the layer.</source><translation>图层的定位点超过 {limit} 个。请过滤图层。</translation></message>
<message><source>The layer is in degrees, but the project has no CRS. Give the project one.</source><translation>图层以度为单位，但工程没有坐标系。请为工程指定一个。</translation></message>
<message><source>The layout “{name}” is under Project › Layouts.</source><translation>布局“{name}”位于“工程 › 布局”下。</translation></message>
<message><source>The layout's maps and pictures are kept in a new folder beside it.</source><translation>布局的地图和图片保存在旁边的新文件夹中。</translation></message>
<message><source>The light that flames cast around them.</source><translation>火焰投射到周围的光。</translation></message>
<message><source>The lines with their results. A path that cannot be tested has none.</source><translation>带结果的线。无法检验的路径没有结果。</translation></message>
<message><source>The map shows how high above the ground a target must be to be seen.</source><translation>地图显示目标须高出地面多少才可见。</translation></message>
<message><source>The map shows how many radars see each place.</source><translation>地图显示每处可被多少部雷达看到。</translation></message>
<message><source>The map shows outlines instead.</source><translation>地图改为显示轮廓。</translation></message>
<message><source>The map shows the best density at each place.</source><translation>地图显示每处的最佳像素密度。</translation></message>
<message><source>The map time, or else the effect time.</source><translation>显示地图时间，没有时显示效果时间。</translation></message>
<message><source>The marks that run along a line.</source><translation>沿线移动的标记。</translation></message>
<message><source>The mean of the highest third of the waves.</source><translation>最高三分之一波浪的平均波高。</translation></message>
<message><source>The model has median refraction and dry land. It leaves out ducting, scatter from the troposphere, reflections, rain, gases and trees, so far beyond the horizon it overstates the loss, and above 10 GHz it understates it.</source><translation>模型假定中值折射和干燥陆地，不考虑大气波导、对流层散射、反射、降雨、气体和树木，因此在远超地平线处高估损耗，在 10 GHz 以上低估损耗。</translation></message>
<message><source>The model holds from 30 MHz to 50 GHz.</source><translation>模型适用于 30 MHz 至 50 GHz。</translation></message>
<message><source>The model “{path}” cannot be shown: {cause}.</source><translation>无法显示模型“{path}”：{cause}。</translation></message>
<message><source>The model “{path}” is drawn without a texture: {cause}.</source><translation>模型“{path}”缺少一个纹理：{cause}。</translation></message>
<message><source>The model “{path}” may look different, as these are not supported: {names}.</source><translation>模型“{path}”的外观可能不同，因为不支持以下内容：{names}。</translation></message>
<message><source>The model “{path}” stands still: {cause}.</source><translation>模型“{path}”保持静止：{cause}。</translation></message>
<message><source>The models have more than {limit} edges in all.</source><translation>模型的边总数超过 {limit}。</translation></message>
<message><source>The moment of a raster that shows without the temporal controller.</source><translation>未启用时间控制器时显示的栅格时刻。</translation></message>
<message><source>The moment of a series, in UTC. Without one, each gauge's highest reading counts.</source><translation>时间序列中的时刻（UTC）。留空则采用各站的最高读数。</translation></message>
<message><source>The most frames a second that effects ask for. Fewer spare a battery; 0 sets no cap.</source><translation>效果每秒最多请求的帧数。较低的值更省电；0 表示不限。</translation></message>
<message><source>The name of one in the project, for its settings and its camera.</source><translation>工程中某个视图的名称，使用其设置和摄像机。</translation></message>
<message><source>The name of one in the project, for the first page's picture.</source><translation>工程中某个视图的名称，用于首页的图片。</translation></message>
<message><source>The name of the track that the camera follows.</source><translation>相机所跟随轨迹的名称。</translation></message>
<message><source>The name or number of the gauge to follow, if the series has several.</source><translation>时间序列中有多个水位站时，要跟随的站名或站号。</translation></message>
<message><source>The number of evenly spaced rings.</source><translation>等间距圆环的数量。</translation></message>
<message><source>The number of pulses that are added in one look.</source><translation>一次观测中积累的脉冲数。</translation></message>
<message><source>The number of rings that set out in one period.</source><translation>一个周期内发出的圆环数。</translation></message>
<message><source>The number of sites that see the target height.</source><translation>能看到目标高度的站点数。</translation></message>
<message><source>The one named as arrival, or the one shown</source><translation>名称为到达时间者，或当前显示者</translation></message>
<message><source>The one named as rain, or the one shown</source><translation>名称为降雨者，或当前显示者</translation></message>
<message><source>The opacity of covered ground.</source><translation>被覆盖地面的不透明度。</translation></message>
<message><source>The opacity of the bands.</source><translation>各分级的不透明度。</translation></message>
<message><source>The opacity of the buildings' edges.</source><translation>建筑边线的不透明度。</translation></message>
<message><source>The other products take reflectivity.</source><translation>其他产品使用反射率。</translation></message>
<message><source>The outer share of the range that fades out.</source><translation>作用距离外侧渐隐部分的比例。</translation></message>
<message><source>The parameter name {name} is taken.</source><translation>参数名 {name} 已被占用。</translation></message>
<message><source>The path through water that dims light to 37%.</source><translation>光在水中衰减到 37% 所经过的距离。</translation></message>
<message><source>The paths to {count} cells cross a void in “{dem}”, which is bridged.</source><translation>通往 {count} 个像元的路径经过“{dem}”中的空洞，已跨接。</translation></message>
<message><source>The pattern of its light.</source><translation>其光效的图案。</translation></message>
<message><source>The period of a second, finer sweep.</source><translation>第二条较细扫描线的周期。</translation></message>
<message><source>The period of the strongest waves.</source><translation>能量最强的波浪的周期。</translation></message>
<message><source>The places' names or codes. Left blank, it is the field that matches the most rows.</source><translation>地点的名称或代码。留空则采用匹配行数最多的字段。</translation></message>
<message><source>The points have no times. Choose the field that holds them.</source><translation>这些点没有时间。请选择包含时间的字段。</translation></message>
<message><source>The points of “{layer}” show only at their own times. To make them move, choose the field that tells its objects apart under {parameter}.</source><translation>“{layer}”的点只在各自的时刻显示。要让它们移动，请在{parameter}中选择区分各对象的字段。</translation></message>
<message><source>The polygons' Z puts them {gap} m or more above the ground, which is flat. Choose a DEM under Project › Properties › Terrain, or set the flat terrain's height there.</source><translation>按其 Z 值，这些多边形高出平坦地面至少 {gap} m。请在 工程 › 属性 › 地形 中选择 DEM，或在那里设置平坦地形的高度。</translation></message>
<message><source>The project has no terrain, so the ground is taken to be flat.</source><translation>工程没有地形，因此地面按平坦处理。</translation></message>
<message><source>The project shows no layers.</source><translation>工程中没有可见图层。</translation></message>
<message><source>The project's CRS is {crs}.</source><translation>工程的坐标系为 {crs}。</translation></message>
<message><source>The quantity to show.</source><translation>要显示的物理量。</translation></message>
<message><source>The radar has no volume at the map's time. Its files run from {first} to {last} UTC.</source><translation>雷达在地图时间没有体扫。其文件从 {first} 到 {last} UTC。</translation></message>
<message><source>The radar {name} has no volumes for {minutes} minutes, which add no rain.</source><translation>雷达 {name} 有 {minutes} 分钟没有体扫，这段时间不计降雨。</translation></message>
<message><source>The radars lie more than {limit} km apart. Open them as separate layers.</source><translation>雷达之间相距超过 {limit} km。请分别作为图层打开。</translation></message>
<message><source>The radars' ranges reach beyond the CRS.</source><translation>雷达的探测范围超出了坐标系。</translation></message>
<message><source>The rain rate. It sets the drops' number, size and speed.</source><translation>降雨强度，决定雨滴的数量、大小和速度。</translation></message>
<message><source>The raster lies outside the map's CRS.</source><translation>栅格超出地图坐标系的范围。</translation></message>
<message><source>The receiver's noise, for the radar equation. Without it, a steady target is detected half the time at the site's range.</source><translation>接收机噪声，用于雷达方程。留空则认为稳定目标在站点最大距离处的发现概率为一半。</translation></message>
<message><source>The resolution.</source><translation>分辨率。</translation></message>
<message><source>The result is empty, because no beam reaches that air.</source><translation>没有波束到达该空域，因此结果为空。</translation></message>
<message><source>The result reaches the edge of the part of “{layer}” that was read. Set larger cells of tiles to read more of it.</source><translation>结果到达了“{layer}”已读取部分的边缘。增大瓦片像元可读取更多。</translation></message>
<message><source>The rights and attributions of the layers.</source><translation>各图层的权利信息和署名。</translation></message>
<message><source>The routes have no times, and are travelled at {speed} m/s.</source><translation>路线没有时间，按 {speed} m/s 行进。</translation></message>
<message><source>The run was canceled. Nothing was saved.</source><translation>运行已取消，未保存任何内容。</translation></message>
<message><source>The same at every distance.</source><translation>在任何距离都相同。</translation></message>
<message><source>The scene is set up.</source><translation>场景已设置。</translation></message>
<message><source>The scene, and each camera's view. They need a display, or xvfb-run.</source><translation>场景及每台摄像机的画面。需要显示器或 xvfb-run。</translation></message>
<message><source>The screening angle and the blocker's distance around each site.</source><translation>各站点四周的遮蔽角和遮挡物距离。</translation></message>
<message><source>The seven levels of IEC 62676-4:2025 replace the bands.</source><translation>用 IEC 62676-4:2025 的七个等级取代分级。</translation></message>
<message><source>The shader has an error in line {line}: {error}</source><translation>着色器第 {line} 行有错误：{error}</translation></message>
<message><source>The shader {shader} is given “{name}”, but has no such uniform.</source><translation>着色器 {shader} 收到了“{name}”，但它没有这个 uniform 变量。</translation></message>
<message><source>The shader {shader} needs a texture {side} pixels across, but this graphics device allows {limit}. Use fewer features or a smaller picture.</source><translation>着色器 {shader} 需要边长为 {side} 像素的纹理，但此图形设备最多允许 {limit}。请减少要素或使用较小的图片。</translation></message>
<message><source>The shader {shader} reads “{name}”, but nothing gives it a value.</source><translation>着色器 {shader} 读取“{name}”，但没有为其提供值。</translation></message>
<message><source>The shader's loops take more than {limit} steps a pixel. Shorten them.</source><translation>着色器的循环在单个像素上超过 {limit} 步。请缩短循环。</translation></message>
<message><source>The share of the sky. A field may hold FEW, SCT, BKN or OVC.</source><translation>云占天空的比例。字段可以是 FEW、SCT、BKN 或 OVC。</translation></message>
<message><source>The share that is lit at night. With 0, there are no windows.</source><translation>夜间亮灯的比例。0 表示没有窗户。</translation></message>
<message><source>The size of the pages.</source><translation>页面的大小。</translation></message>
<message><source>The snowfall rate, as melted water.</source><translation>降雪强度，按融化后的水量计。</translation></message>
<message><source>The source layer has no cameras.</source><translation>源图层中没有摄像机。</translation></message>
<message><source>The source of “{layer}” is missing.</source><translation>“{layer}”的数据源已丢失。</translation></message>
<message><source>The speed of a river.</source><translation>河水的流速。</translation></message>
<message><source>The speed of effects. Above 1, there is no lightning.</source><translation>效果的速度。大于 1 时不显示闪电。</translation></message>
<message><source>The speed of random eddies.</source><translation>随机涡流的速度。</translation></message>
<message><source>The speed that takes the last colour.</source><translation>对应最后一种颜色的风速。</translation></message>
<message><source>The stage or the level at which each cell first gets wet.</source><translation>每个像元开始受淹时的涨水高度或水位。</translation></message>
<message><source>The steepness of the ripples.</source><translation>涟漪的陡度。</translation></message>
<message><source>The storyboard</source><translation>故事板</translation></message>
<message><source>The storyboard is empty. Add views to it in a 3D view.</source><translation>故事板为空。请在三维视图中添加视图。</translation></message>
<message><source>The strength of a soft glow along the end of the range.</source><translation>最大距离处柔光的强度。</translation></message>
<message><source>The strength of foam on shores and crests.</source><translation>岸边和浪尖泡沫的强度。</translation></message>
<message><source>The strength of reflections. Real water has 100%.</source><translation>反射的强度。真实水面为 100%。</translation></message>
<message><source>The strength of the sun's highlights.</source><translation>阳光高光的强度。</translation></message>
<message><source>The stretches that are reached change colour, and are measured.</source><translation>被波及的路段会变色并被量测。</translation></message>
<message><source>The study area has no gaps.</source><translation>研究区没有盲区。</translation></message>
<message><source>The study area is the ground that the cameras are aimed at.</source><translation>研究区是摄像机所对准的地面。</translation></message>
<message><source>The study area is the ground within any range and sector.</source><translation>研究区是任一站点的距离和扇区之内的地面。</translation></message>
<message><source>The study area is “{layer}”.</source><translation>研究区是“{layer}”。</translation></message>
<message><source>The sun stands at fixed angles.</source><translation>太阳位于固定角度。</translation></message>
<message><source>The sun's angle above the horizon.</source><translation>太阳高出地平线的角度。</translation></message>
<message><source>The sweep nearest to this angle is shown.</source><translation>显示最接近此角度的扫描。</translation></message>
<message><source>The target's radar cross-section.</source><translation>目标的雷达散射截面。</translation></message>
<message><source>The terrain</source><translation>地形</translation></message>
<message><source>The terrain is flat.</source><translation>地形是平坦的。</translation></message>
<message><source>The time between pulses of light from the site.</source><translation>站点发出光脉冲的间隔。</translation></message>
<message><source>The time from one gust to the next.</source><translation>相邻两次阵风的间隔。</translation></message>
<message><source>The time in which a scan rises through the volume and comes back.</source><translation>扫描在空域内上升并返回所需的时间。</translation></message>
<message><source>The time of a point, or the start of a line.</source><translation>点的时间，或线的起始时间。</translation></message>
<message><source>The time of one turn, or of a swing and back.</source><translation>旋转一周或往返摆动一次的时间。</translation></message>
<message><source>The time that a hologram's line takes to rise.</source><translation>全息扫描线上升一次的时间。</translation></message>
<message><source>The time that a ripple takes to spread.</source><translation>一道波纹扩散所需的时间。</translation></message>
<message><source>The time that places the sun and the moon.</source><translation>决定太阳和月亮位置的时间。</translation></message>
<message><source>The time that the line takes to rise. With 0, there is none.</source><translation>扫描线上升所需的时间。0 表示没有。</translation></message>
<message><source>The top is the highest gate that is at least this strong.</source><translation>顶高是达到此强度的最高距离库。</translation></message>
<message><source>The top of fog, rain and snow, above a polygon's lowest ground or the ground at a station. If it is not set, they reach up to the cloud base.</source><translation>雾、雨和雪的顶部高度，自多边形内最低地面或观测站地面起算。未设置时，一直延伸到云底。</translation></message>
<message><source>The track has a gap after this fix, which is not bridged.</source><translation>轨迹在此定位点之后有间断，未作连接。</translation></message>
<message><source>The track jumps after this fix, so it is broken there.</source><translation>轨迹在此定位点之后跳变，因此在此断开。</translation></message>
<message><source>The true bearing at which the sector begins.</source><translation>扇区开始的真方位。</translation></message>
<message><source>The true bearing of the antenna's axis.</source><translation>天线轴线的真方位。</translation></message>
<message><source>The true bearing of the sweep at time 0.</source><translation>时间为 0 时扫描的真方位。</translation></message>
<message><source>The unit of its arrival times. Automatic is the file's, or else minutes.</source><translation>其到达时间的单位。“自动”取文件中的单位，否则为分钟。</translation></message>
<message><source>The unit of its speeds. Automatic is the file's, or else m/s.</source><translation>其风速的单位。“自动”取文件中的单位，否则为 m/s。</translation></message>
<message><source>The unit of the elevation's values.</source><translation>高程值的单位。</translation></message>
<message><source>The unit of the field or expression.</source><translation>字段或表达式的单位。</translation></message>
<message><source>The values in {band} are in “{unit}”, which is not a unit of speed.</source><translation>{band}的单位是“{unit}”，这不是速度单位。</translation></message>
<message><source>The values in {band} are in “{unit}”, which is not a unit of time.</source><translation>{band}的单位是“{unit}”，这不是时间单位。</translation></message>
<message><source>The view is not above the terrain.</source><translation>视点不在地形上方。</translation></message>
<message><source>The view's keyframes</source><translation>视图的关键帧</translation></message>
<message><source>The water is that of a model's results, laid over the terrain.</source><translation>水体取自模型结果，叠加在地形上。</translation></message>
<message><source>The water surface, {band}, holds depths and not heights. Add the terrain to it with the raster calculator.</source><translation>水面（{band}）存放的是水深而非高程。请用栅格计算器加上地形。</translation></message>
<message><source>The water's height in the terrain's datum or, with a series, that of the gauge's zero.</source><translation>水面高程（地形基准）；使用时间序列时为水尺零点的高程。</translation></message>
<message><source>The way the sweep turns, or first swings.</source><translation>扫描旋转或首次摆动的方向。</translation></message>
<message><source>The weakest echo that is detected.</source><translation>可探测到的最弱回波。</translation></message>
<message><source>The whole angle at half power.</source><translation>半功率处的全角。</translation></message>
<message><source>The whole scene</source><translation>整个场景</translation></message>
<message><source>The whole scene takes the first feature's values.</source><translation>整个场景采用第一个要素的值。</translation></message>
<message><source>The width</source><translation>同宽度</translation></message>
<message><source>The width is in proportion to it.</source><translation>宽度与其成正比。</translation></message>
<message><source>The width of a river drawn as a line.</source><translation>以线表示的河流的宽度。</translation></message>
<message><source>The width over which it fades, inside.</source><translation>在内侧渐隐的宽度。</translation></message>
<message><source>The width over which the weather fades out, or into a neighbour's.</source><translation>天气渐隐或过渡到相邻天气的宽度。</translation></message>
<message><source>The wind 10 m above the surface.</source><translation>地表以上 10 m 处的风。</translation></message>
<message><source>The wind is {speed} m/s from {bearing}°.</source><translation>风速 {speed} m/s，来向 {bearing}°。</translation></message>
<message><source>The worst single failure is that of site {site}, which would leave {share} covered.</source><translation>影响最大的单点失效是站点 {site}，届时仍覆盖 {share}。</translation></message>
<message><source>The zero of gauge {name} lies {depth} m below the terrain's river, as a terrain model seldom shows a river's bed.</source><translation>水位站 {name} 的零点比地形中的河面低 {depth} m，因为地形模型很少包含河床。</translation></message>
<message><source>The {effect} effect needs {wanted} geometry, but “{layer}” has {found}.</source><translation>{effect} 效果需要{wanted}几何，但“{layer}”是{found}。</translation></message>
<message><source>The {share} of it that lies beyond the elevation data is left out.</source><translation>其中位于高程数据之外的 {share} 未计入。</translation></message>
<message><source>Their upper limits, in hours.</source><translation>各级上限，单位为小时。</translation></message>
<message><source>Their upper limits, in the depth unit.</source><translation>各级上限，采用水深单位。</translation></message>
<message><source>There are more than {limit} cameras. Filter the layer.</source><translation>摄像机超过 {limit} 台。请过滤图层。</translation></message>
<message><source>There are more than {limit} labels at once, so none is drawn.</source><translation>同时出现的标注超过 {limit} 个，因此不绘制标注。</translation></message>
<message><source>There are more than {limit} triangles. Filter the layer.</source><translation>三角形超过 {limit} 个。请过滤图层。</translation></message>
<message><source>There is already an effect called {name}.</source><translation>已存在名为 {name} 的效果。</translation></message>
<message><source>There is no effect called {name}. Update the plugin, or switch on the other plugin that adds this effect.</source><translation>没有名为 {name} 的效果。请更新插件，或启用提供此效果的另一个插件。</translation></message>
<message><source>There is no field “{field}”.</source><translation>没有字段“{field}”。</translation></message>
<message><source>There is no file or folder “{path}”.</source><translation>文件或文件夹“{path}”不存在。</translation></message>
<message><source>There is no file {name}.</source><translation>文件 {name} 不存在。</translation></message>
<message><source>There is no folder {name}.</source><translation>文件夹 {name} 不存在。</translation></message>
<message><source>There is no track “{name}” to follow.</source><translation>没有可跟随的轨迹“{name}”。</translation></message>
<message><source>There is nothing to cover: the area has no open ground.</source><translation>没有可覆盖的范围：该区域没有空地。</translation></message>
<message><source>There is nothing to cover: the area lies off the elevation.</source><translation>没有可覆盖的范围：该区域在高程数据之外。</translation></message>
<message><source>There is nothing to cover: the area or the weights lie off the elevation.</source><translation>没有可覆盖的对象：区域或权重位于高程数据之外。</translation></message>
<message><source>There is nothing to show in 3D yet: the layer has no features.</source><translation>暂时没有可在三维中显示的内容：图层没有要素。</translation></message>
<message><source>These are the largest groups of sites, in the same colours.</source><translation>以下是最大的几组站点，颜色含义相同。</translation></message>
<message><source>These gauges lie by no river on the terrain, and are left out: {names}.</source><translation>这些水位站不在地形上的任何河流旁，已跳过：{names}。</translation></message>
<message><source>They join the kept sites. If it is not set, 3, or as many as the share needs.</source><translation>在保留站点之外新增的数量。留空为 3，或达到比例所需的数量。</translation></message>
<message><source>This QGIS lacks GDAL's {driver} driver.</source><translation>此 QGIS 缺少 GDAL 的 {driver} 驱动。</translation></message>
<message><source>This QGIS lacks the Qt3D QML module ({detail}). On Debian or Ubuntu, install {packages}, then restart QGIS.</source><translation>此 QGIS 缺少 Qt3D QML 模块（{detail}）。在 Debian 或 Ubuntu 上，请安装 {packages}，然后重启 QGIS。</translation></message>
<message><source>This ffmpeg cannot write this film as H.264, so it is MPEG-4, which web browsers do not play. For those, install an ffmpeg that has x264.</source><translation>此 ffmpeg 无法将该视频写为 H.264，因此使用了网页浏览器无法播放的 MPEG-4。如需在浏览器中播放，请安装带有 x264 的 ffmpeg。</translation></message>
<message><source>This is geometry alone, for a lens without distortion. It leaves out light, weather, focus, compression and the angle at which a face is turned. Trees, signs and vehicles count only if the elevation or the obstacles hold them. A sweeping camera counts wherever it can turn to, though it sees only part of that at a time.</source><translation>这只是几何计算，假定镜头无畸变，不考虑光照、天气、对焦、压缩和人脸朝向。树木、标牌和车辆只有包含在高程或障碍物中才计入。转动的摄像机在其能转到的所有方向都计入，尽管同一时刻只能看到其中一部分。</translation></message>
<message><source>This is geometry alone. It leaves out diffraction, ducting, reflections, clutter, jamming and the shape of the beam, so a target in sight is not certain to be detected. Trees and buildings count only if the elevation or the obstacles hold them. A void in the elevation hides nothing, and is no part of the study area.</source><translation>这只是几何计算，不考虑绕射、大气波导、反射、杂波、干扰和波束形状，因此通视的目标未必能被发现。树木和建筑只有包含在高程或障碍物中才计入。高程中的空洞不遮挡任何东西，也不属于研究区。</translation></message>
<message><source>This is the most open part of its sweep.</source><translation>这是其转动范围内最开阔的部分。</translation></message>
<message><source>This job spans about {cells} million cells of “{dem}” ({size} GB), and the limit is {most} million. Resample the elevation to cells of {cell} m or more.</source><translation>此任务涉及“{dem}”的约 {cells} 百万个像元（{size} GB），上限为 {most} 百万个。请将高程重采样为 {cell} m 或更大的像元。</translation></message>
<message><source>This job would read more than {limit} tiles of “{layer}”. Take fewer features or a shorter range or, in an algorithm, larger cells.</source><translation>此任务将读取“{layer}”的 {limit} 个以上瓦片。请减少要素、缩短距离，或在算法中使用更大的像元。</translation></message>
<message><source>Those that are reached change colour, and are counted.</source><translation>被波及者会变色并被计数。</translation></message>
<message><source>Threshold of the echo top (dBZ)</source><translation>回波顶高的阈值 (dBZ)</translation></message>
<message><source>Thunderstorm</source><translation>雷暴</translation></message>
<message><source>Tiles of “{layer}” that are missing or unreadable, and count as voids: {count}.</source><translation>“{layer}”中缺失或无法读取、按空洞处理的瓦片数：{count}。</translation></message>
<message><source>Tilt</source><translation>俯角</translation></message>
<message><source>Tilts (°)</source><translation>仰角（°）</translation></message>
<message><source>Time</source><translation>时间</translation></message>
<message><source>Time (UTC)</source><translation>时间（UTC）</translation></message>
<message><source>Time field</source><translation>时间字段</translation></message>
<message><source>Time lapse</source><translation>加速倍数</translation></message>
<message><source>Time of day</source><translation>一天中的时间</translation></message>
<message><source>Timed points, or lines. Their fields are found by their names.</source><translation>带时间的点，或线。字段按名称识别。</translation></message>
<message><source>Times the size.</source><translation>大小的倍数。</translation></message>
<message><source>Title</source><translation>标题</translation></message>
<message><source>To suit its kind</source><translation>按类型确定</translation></message>
<message><source>To suit its rise</source><translation>按抬升高度确定</translation></message>
<message><source>To suit the colouring</source><translation>按着色方式确定</translation></message>
<message><source>To suit the job</source><translation>随任务而定</translation></message>
<message><source>To suit the weather</source><translation>按天气确定</translation></message>
<message><source>To suit; 300 m for a satellite's</source><translation>自动；卫星火点为 300 m</translation></message>
<message><source>To the left</source><translation>靠左</translation></message>
<message><source>To the right</source><translation>靠右</translation></message>
<message><source>Top colour</source><translation>顶部颜色</translation></message>
<message><source>Top of the ramp, by height</source><translation>色带上限（按高度）</translation></message>
<message><source>Top of the ramp, by speed</source><translation>色带上限（按速度）</translation></message>
<message><source>Top of the scale</source><translation>色标上限</translation></message>
<message><source>Top speed</source><translation>最高速度</translation></message>
<message><source>Track</source><translation>轨迹</translation></message>
<message><source>Track access</source><translation>轨迹可见性</translation></message>
<message><source>Track effect</source><translation>轨迹效果</translation></message>
<message><source>Track height</source><translation>轨迹高度</translation></message>
<message><source>Track heights above</source><translation>轨迹高度基准</translation></message>
<message><source>Track name</source><translation>轨迹名称</translation></message>
<message><source>Track time</source><translation>轨迹时间</translation></message>
<message><source>Tracks</source><translation>轨迹</translation></message>
<message><source>Tracks, each in its own colour</source><translation>轨迹，各用一种颜色</translation></message>
<message><source>Traffic</source><translation>交通</translation></message>
<message><source>Traffic keeps</source><translation>行驶侧</translation></message>
<message><source>Trail</source><translation>余辉</translation></message>
<message><source>Trail width</source><translation>尾迹宽度</translation></message>
<message><source>Translucent volume</source><translation>半透明体</translation></message>
<message><source>Transmitter power</source><translation>发射功率</translation></message>
<message><source>Transmitters</source><translation>发射机</translation></message>
<message><source>Triangles: {count}</source><translation>三角形：{count}</translation></message>
<message><source>True north</source><translation>真北</translation></message>
<message><source>Turbulence</source><translation>湍流</translation></message>
<message><source>Turn the model</source><translation>旋转模型</translation></message>
<message><source>Turns or swings</source><translation>旋转或摆动</translation></message>
<message><source>Two bands, or this raster and a second. Automatic goes by their names, or else takes u and v. A direction is where the wind comes from, unless its name says otherwise.</source><translation>两个波段，或此栅格与第二个栅格。“自动”依据其名称，否则视为 u 和 v。除非名称另有说明，方向指风的来向。</translation></message>
<message><source>Unburnt patches</source><translation>未燃斑块</translation></message>
<message><source>Uncertain</source><translation>不确定</translation></message>
<message><source>Undo</source><translation>撤销</translation></message>
<message><source>Undo Scene Set-up</source><translation>撤销场景设置</translation></message>
<message><source>Uniforms</source><translation>Uniform 变量</translation></message>
<message><source>Unit</source><translation>单位</translation></message>
<message><source>Unit of elevation</source><translation>高程单位</translation></message>
<message><source>Unit of heights</source><translation>高度单位</translation></message>
<message><source>Unknown {kind} {name}.</source><translation>未知的{kind} {name}。</translation></message>
<message><source>Up the raster's grid</source><translation>栅格的网格北</translation></message>
<message><source>Up to the cloud</source><translation>直至云底</translation></message>
<message><source>Updraught</source><translation>上升气流</translation></message>
<message><source>Using {found}</source><translation>正在使用 {found}</translation></message>
<message><source>Usual height</source><translation>默认高度</translation></message>
<message><source>VIEW: name the 3D view that has the keyframes.</source><translation>VIEW：请指定带有关键帧的三维视图。</translation></message>
<message><source>VIEW: the project has no 3D view “{name}”. It has: {names}.</source><translation>VIEW：工程中没有三维视图“{name}”。现有：{names}。</translation></message>
<message><source>Validate</source><translation>验证</translation></message>
<message><source>Valley fog</source><translation>谷雾</translation></message>
<message><source>Values in the moment's unit, with semicolons between them. Leave it empty for the usual ones.</source><translation>以观测量的单位给出的值，用分号分隔。留空则用常用值。</translation></message>
<message><source>Vehicle</source><translation>车辆</translation></message>
<message><source>Vehicles</source><translation>车辆</translation></message>
<message><source>Vertical</source><translation>垂直</translation></message>
<message><source>Vertical beam width</source><translation>垂直波束宽度</translation></message>
<message><source>Vertical scan</source><translation>垂直扫描</translation></message>
<message><source>Vertically integrated liquid</source><translation>垂直累积液态水</translation></message>
<message><source>Video</source><translation>视频</translation></message>
<message><source>Video…</source><translation>视频…</translation></message>
<message><source>Visibility</source><translation>能见度</translation></message>
<message><source>Visibility {0:.0f} m</source><translation>能见度 {0:.0f} m</translation></message>
<message><source>Visibility {visibility_m}</source><translation>能见度 {visibility_m}</translation></message>
<message><source>Volume</source><translation>空域</translation></message>
<message><source>W</source><translation>西</translation></message>
<message><source>WEIGHT: {band} is read as a density, in {unit}.</source><translation>WEIGHT：{band}按密度读取，单位为 {unit}。</translation></message>
<message><source>WEIGHT: {band} is read as an amount in each cell.</source><translation>WEIGHT：{band}按每个像元中的数量读取。</translation></message>
<message><source>Wall</source><translation>光墙</translation></message>
<message><source>Wall, {height_m} high</source><translation>光墙，高 {height_m}</translation></message>
<message><source>Warning</source><translation>警告</translation></message>
<message><source>Warnings</source><translation>警告</translation></message>
<message><source>Water</source><translation>水</translation></message>
<message><source>Water colour</source><translation>水的颜色</translation></message>
<message><source>Water heights, such as a model's. With no unit of its own, it has the elevation's.</source><translation>水面高程，例如模型的结果。若自身没有单位，则采用高程的单位。</translation></message>
<message><source>Water surface</source><translation>水面</translation></message>
<message><source>Water, with its own textures</source><translation>水面，使用自带纹理</translation></message>
<message><source>Wave height</source><translation>波高</translation></message>
<message><source>Wave period</source><translation>波浪周期</translation></message>
<message><source>Wavelength</source><translation>波长</translation></message>
<message><source>Waves</source><translation>波浪</translation></message>
<message><source>Weather</source><translation>天气</translation></message>
<message><source>Weather as reported</source><translation>报告的天气</translation></message>
<message><source>Weather radar, 120 km</source><translation>天气雷达，120 km</translation></message>
<message><source>Weight</source><translation>权重</translation></message>
<message><source>What a flood or a fire has reached.</source><translation>洪水或火灾已波及的对象。</translation></message>
<message><source>What a raster source holds, if its file does not say.</source><translation>源栅格存放的量（若文件未说明）。</translation></message>
<message><source>What each site covers, and what is lost if it fails</source><translation>各站点的覆盖量及其失效时的损失</translation></message>
<message><source>What it reaches</source><translation>波及对象</translation></message>
<message><source>What lifts a feature's smoke.</source><translation>使要素的烟上升的热量。</translation></message>
<message><source>What the colour of covered ground tells.</source><translation>被覆盖地面的颜色所表示的内容。</translation></message>
<message><source>What the radar sees</source><translation>雷达可见范围</translation></message>
<message><source>What the target height is measured from.</source><translation>目标高度的起算基准。</translation></message>
<message><source>What v and directions are measured from. Automatic is the file's, or else true north.</source><translation>v 和方向的基准。“自动”依据文件，否则为真北。</translation></message>
<message><source>When a perimeter was mapped or a fire seen, or a raster's time 0. The fire then follows the temporal controller.</source><translation>火场边界的测绘时间、火点的观测时间，或栅格的时刻 0。设置后火将跟随时间控制器。</translation></message>
<message><source>When each named asset is reached</source><translation>各命名设施何时被波及</translation></message>
<message><source>Where each of the heights is seen.</source><translation>各高度可见的范围。</translation></message>
<message><source>Where hidden</source><translation>被遮挡处</translation></message>
<message><source>Where it has no heading, or 511, the course is taken.</source><translation>没有航向或航向为 511 时采用航迹方向。</translation></message>
<message><source>Where it is not, in the rectangle around all the ranges.</source><translation>在包含全部作用范围的矩形内，各高度不可见的范围。</translation></message>
<message><source>Where set, the radar equation gives the range.</source><translation>设置后由雷达方程计算作用距离。</translation></message>
<message><source>Where the sun stands, clockwise from true north.</source><translation>太阳的方位，从真北顺时针计。</translation></message>
<message><source>Where the wind comes from, clockwise from true north.</source><translation>风的来向，自真北顺时针。</translation></message>
<message><source>Whether it starts again after its duration and a pause.</source><translation>持续时间和间歇结束后是否重新开始。</translation></message>
<message><source>Which layer is the terrain?</source><translation>哪个图层是地形？</translation></message>
<message><source>While the Temporal Controller is off. Automatic is live for a layer that refreshes itself, or whose last fix is recent.</source><translation>用于时间控制器关闭时。图层会自动刷新或最新定位点很近时，自动即为实时。</translation></message>
<message><source>While the Temporal Controller is on, its time places the sun.</source><translation>时间控制器打开时，由其时间决定太阳位置。</translation></message>
<message><source>White is near, and mid grey is {far} m along the view.</source><translation>白色为近处，中灰色为沿视线 {far} m。</translation></message>
<message><source>Wide, 2.8 mm</source><translation>广角，2.8 mm</translation></message>
<message><source>Width</source><translation>宽度</translation></message>
<message><source>Width on screen</source><translation>屏幕上的宽度</translation></message>
<message><source>Wind</source><translation>风</translation></message>
<message><source>Wind from</source><translation>风向</translation></message>
<message><source>Wind speed</source><translation>风速</translation></message>
<message><source>Wind takes u and v, or a speed and a direction, at one level. It cannot take {first} with {second}.</source><translation>风需要同一层的 u 和 v，或风速和风向。不能将{first}与{second}配对。</translation></message>
<message><source>Wind {0:.1f} m/s</source><translation>风速 {0:.1f} m/s</translation></message>
<message><source>Window colour</source><translation>窗户颜色</translation></message>
<message><source>Windows</source><translation>窗户</translation></message>
<message><source>Windows only</source><translation>仅窗户</translation></message>
<message><source>Wireframe alone</source><translation>仅线框</translation></message>
<message><source>Wireframe over the surface</source><translation>表面加线框</translation></message>
<message><source>With a radius in metres, it is the least. An automatic one shrinks where beacons crowd together.</source><translation>设有以米计的半径时，这是最小值。自动值在信标密集处缩小。</translation></message>
<message><source>With a single site, a failure leaves nothing covered.</source><translation>只有一个站点时，失效后没有任何覆盖。</translation></message>
<message><source>With its opacity.</source><translation>包含不透明度。</translation></message>
<message><source>With none of these three set, 4 m.</source><translation>三项均未设置时为 4 m。</translation></message>
<message><source>With the sensor, it replaces the field of view.</source><translation>与传感器宽度一起取代视场角。</translation></message>
<message><source>Within {radius_m}</source><translation>{radius_m} 以内</translation></message>
<message><source>Without one, a field such as “name” is taken.</source><translation>未指定时采用“name”之类的字段。</translation></message>
<message><source>Without one, from the start of the series or the model.</source><translation>未指定时从时间序列或模型的起点算起。</translation></message>
<message><source>Without one, it is azimuthal equidistant around the radars.</source><translation>留空则采用以雷达为中心的等距方位投影。</translation></message>
<message><source>Without one, it is the track's name.</source><translation>留空则为轨迹的名称。</translation></message>
<message><source>Without one, the geometry's Z counts.</source><translation>留空则采用几何的 Z 值。</translation></message>
<message><source>Without one, the rectangle around all the ranges.</source><translation>未设置时为包含全部作用范围的矩形。</translation></message>
<message><source>Without one, time picks no features.</source><translation>未设置时不按时间筛选要素。</translation></message>
<message><source>Without one: the Z, or a field such as altitude.</source><translation>留空则采用 Z 值或 altitude 之类的字段。</translation></message>
<message><source>Without one: the keyframes', or 10 s.</source><translation>未设置时取关键帧的时长，否则为 10 s。</translation></message>
<message><source>Your own sprite, tinted by the colours.</source><translation>自定义粒子贴图，按颜色着色。</translation></message>
<message><source>Zero field</source><translation>零点字段</translation></message>
<message><source>Zero unit</source><translation>零点单位</translation></message>
<message><source>Zone</source><translation>区域</translation></message>
<message><source>Zone coverage</source><translation>区域覆盖率</translation></message>
<message><source>Zones</source><translation>区域</translation></message>
<message><source>Zoom to Effect</source><translation>缩放到效果</translation></message>
<message><source>a position is not a number</source><translation>某个坐标不是数字</translation></message>
<message><source>a texture has no picture</source><translation>有纹理没有图片</translation></message>
<message><source>an index lies beyond its vertices</source><translation>有索引超出了顶点范围</translation></message>
<message><source>band {number} of “{layer}”</source><translation>“{layer}”的波段 {number}</translation></message>
<message><source>blank</source><translation>空值</translation></message>
<message><source>dem: several layers could be the terrain: {names}. Pass one of them as dem.</source><translation>dem：有多个图层可能是地形：{names}。请把其中一个作为 dem 传入。</translation></message>
<message><source>dem: the project already has “{layer}” as its terrain</source><translation>dem：工程已将“{layer}”作为地形</translation></message>
<message><source>dem: “{layer}” cannot be a terrain</source><translation>dem：“{layer}”不能作为地形</translation></message>
<message><source>effect</source><translation>效果</translation></message>
<message><source>effect: {value} is not an Effect</source><translation>effect：{value} 不是 Effect</translation></message>
<message><source>eye and target must differ</source><translation>eye 与 target 不能相同</translation></message>
<message><source>feet</source><translation>英尺</translation></message>
<message><source>ffmpeg failed: {error}</source><translation>ffmpeg 运行失败：{error}</translation></message>
<message><source>ffmpeg program (leave empty to search for it)</source><translation>ffmpeg 程序（留空则自动查找）</translation></message>
<message><source>it has more than {limit} nodes</source><translation>节点超过 {limit} 个</translation></message>
<message><source>it has more than {limit} triangles</source><translation>三角形超过 {limit} 个</translation></message>
<message><source>it has no clip “{clip}”, only {names}</source><translation>它没有片段“{clip}”，只有 {names}</translation></message>
<message><source>it has no scene</source><translation>没有场景</translation></message>
<message><source>it has no triangles</source><translation>没有三角形</translation></message>
<message><source>it has too many parts or too much data; simplify it</source><translation>部件或数据过多；请简化模型</translation></message>
<message><source>it is damaged, or is not glTF ({error})</source><translation>文件已损坏或不是 glTF（{error}）</translation></message>
<message><source>it is glTF {version}; convert it to 2.0</source><translation>版本为 glTF {version}，请转换为 2.0</translation></message>
<message><source>it is longer than {limit} characters</source><translation>长度超过 {limit} 个字符</translation></message>
<message><source>it needs {extension}; export it without</source><translation>需要 {extension}，请不用该扩展重新导出</translation></message>
<message><source>it refers to {uri}, which is not a file</source><translation>引用的 {uri} 不是文件</translation></message>
<message><source>its CRS</source><translation>其坐标系</translation></message>
<message><source>its band's unit</source><translation>其波段的单位</translation></message>
<message><source>its clip has too many keyframes or morph targets</source><translation>其片段的关键帧或变形目标过多</translation></message>
<message><source>its clip is damaged ({error})</source><translation>其片段已损坏（{error}）</translation></message>
<message><source>its data is cut short</source><translation>数据不完整</translation></message>
<message><source>its keyframes are out of order</source><translation>其关键帧顺序错乱</translation></message>
<message><source>its nodes form a loop</source><translation>节点构成了循环</translation></message>
<message><source>its picture {number} cannot be read</source><translation>无法读取其图片 {number}</translation></message>
<message><source>its pictures have too many pixels; shrink them</source><translation>图片像素过多；请缩小图片</translation></message>
<message><source>its vertical CRS</source><translation>其垂直坐标系</translation></message>
<message><source>line {line} has too many values, perhaps from a decimal comma</source><translation>第 {line} 行的值过多，可能是用了逗号作小数点</translation></message>
<message><source>mesh or raster</source><translation>网格或栅格</translation></message>
<message><source>metres</source><translation>米</translation></message>
<message><source>model effect</source><translation>模型效果</translation></message>
<message><source>none</source><translation>无</translation></message>
<message><source>parameter</source><translation>参数</translation></message>
<message><source>preset</source><translation>预设</translation></message>
<message><source>raster</source><translation>栅格</translation></message>
<message><source>size: each side must be a whole number from 1 to {most}</source><translation>size：每条边必须是 1 到 {most} 的整数</translation></message>
<message><source>source: the {effect} effect needs a layer</source><translation>source：{effect} 效果需要图层</translation></message>
<message><source>source: {value} is not a vector layer or a raster</source><translation>source：{value} 不是矢量图层或栅格</translation></message>
<message><source>source: “{layer}” could not be loaded</source><translation>source：无法加载“{layer}”</translation></message>
<message><source>table</source><translation>表</translation></message>
<message><source>the largest</source><translation>最大值</translation></message>
<message><source>the layer's elevation scale</source><translation>图层的高程比例</translation></message>
<message><source>the list must have 1 to {most} numbers</source><translation>列表必须包含 1 到 {most} 个数</translation></message>
<message><source>the terrain's unit</source><translation>地形的单位</translation></message>
<message><source>the terrain's vertical scale</source><translation>地形的垂直比例</translation></message>
<message><source>the unit chosen</source><translation>所选单位</translation></message>
<message><source>to {distance}</source><translation>至 {distance}</translation></message>
<message><source>unit</source><translation>单位</translation></message>
<message><source>units of {metres} m</source><translation>{metres} 米</translation></message>
<message><source>when: {value} is not a date and time</source><translation>when：{value} 不是日期时间</translation></message>
<message><source>x; y; z in the scene's CRS. With a target, it replaces the view's camera.</source><translation>场景坐标系中的 x; y; z。与目标一起给出时取代视图的摄像机。</translation></message>
<message><source>x; y; z. With neither a view nor an eye, the effects are framed.</source><translation>x; y; z。既无视图也无视点时，自动对准各效果。</translation></message>
<message><source>{0:.0f} px/m on a face</source><translation>人脸处 {0:.0f} px/m</translation></message>
<message><source>{angle}° toward {bearing}°</source><translation>{angle}°，方位 {bearing}°</translation></message>
<message><source>{count} cells lie behind a void in “{dem}”, and may be more hidden. The Uncertain output maps them.</source><translation>有 {count} 个像元位于“{dem}”的数据空洞之后，实际遮挡可能更严重。“不确定”输出标出了它们。</translation></message>
<message><source>{drawn} drawn, {culled} culled</source><translation>绘制 {drawn}，剔除 {culled}</translation></message>
<message><source>{field}: up to {most}</source><translation>{field}：最大 {most}</translation></message>
<message><source>{files} cannot be read. {cause}</source><translation>无法读取 {files}。{cause}</translation></message>
<message><source>{first} and {second} would overwrite each other. Give each its own name.</source><translation>{first} 和 {second} 会相互覆盖。请分别命名。</translation></message>
<message><source>{frequency} MHz, earth factor {k}. Free space {free} dB, diffraction {diffraction} dB. The shading is the first Fresnel zone, and 60% of it.</source><translation>{frequency} MHz，地球半径系数 {k}。自由空间 {free} dB，绕射 {diffraction} dB。阴影为第一菲涅耳区及其 60%。</translation></message>
<message><source>{height_m} and higher</source><translation>{height_m} 及以上</translation></message>
<message><source>{height} m above ground</source><translation>离地 {height} m</translation></message>
<message><source>{height} m above sea level</source><translation>海拔 {height} m</translation></message>
<message><source>{height} m high</source><translation>高 {height} m</translation></message>
<message><source>{item} does not exist</source><translation>{item} 不存在</translation></message>
<message><source>{layer} copy</source><translation>{layer} 副本</translation></message>
<message><source>{layer} points</source><translation>{layer} 点</translation></message>
<message><source>{layer}: that style is not for an effect on this kind of geometry.</source><translation>{layer}：该样式不适用于此类几何的效果。</translation></message>
<message><source>{names} and {count} more</source><translation>{names} 及另外 {count} 个</translation></message>
<message><source>{name} is not a valid Python name.</source><translation>{name} 不是有效的 Python 名称。</translation></message>
<message><source>{name}: expected {count} finite number(s), not {value}</source><translation>{name}：应为 {count} 个有限数，而不是 {value}</translation></message>
<message><source>{name}: give three numbers, as x; y; z.</source><translation>{name}：请给出三个数，格式为 x; y; z。</translation></message>
<message><source>{name}: has no other units</source><translation>{name}：没有其他单位</translation></message>
<message><source>{name}: outside the project's CRS</source><translation>{name}：超出工程坐标系的范围</translation></message>
<message><source>{name}: takes one value for the whole layer</source><translation>{name}：整个图层只能取一个值</translation></message>
<message><source>{output} has {cells} million cells, which this format would all store. Save it as .tif, in which empty cells take no room.</source><translation>{output} 有 {cells} 百万个像元，此格式会全部存储。请保存为 .tif，其中空像元不占空间。</translation></message>
<message><source>{output} has {count} bands, so its name must end in one of {kinds}.</source><translation>{output} 有 {count} 个波段，因此文件名必须以 {kinds} 之一结尾。</translation></message>
<message><source>{output} would overwrite the elevation, “{layer}”. Choose another name.</source><translation>{output} 会覆盖高程数据“{layer}”。请选择其他名称。</translation></message>
<message><source>{output} would overwrite the input “{layer}”. Choose another name.</source><translation>{output} 会覆盖输入“{layer}”。请选择其他名称。</translation></message>
<message><source>{output} would overwrite the raster “{layer}”.</source><translation>{output} 会覆盖栅格“{layer}”。</translation></message>
<message><source>{output} would replace all of “{path}”, with its layer “{layer}”. Choose another name.</source><translation>{output} 会替换整个“{path}”，包括其中的图层“{layer}”。请选择其他名称。</translation></message>
<message><source>{output}: a .{extension} file cannot be written with all of this result's values and its CRS. Save it as .{default}.</source><translation>{output}：.{extension} 文件无法完整保存此结果的数值及其坐标参照系。请保存为 .{default}。</translation></message>
<message><source>{output}: the name must end in one of {kinds}.</source><translation>{output}：文件名必须以 {kinds} 之一结尾。</translation></message>
<message><source>{output}: “{old}” is open in QGIS or another program, and cannot be replaced. The new result is “{new}”.</source><translation>{output}：“{old}”已在 QGIS 或其他程序中打开，无法替换。新结果为“{new}”。</translation></message>
<message><source>{output}: “{path}” is read-only, or is no place for a file.</source><translation>{output}：“{path}”为只读，或无法在此处创建文件。</translation></message>
<message><source>{parameter} comes from an expression, which cannot be written to.</source><translation>{parameter} 来自表达式，无法写入。</translation></message>
<message><source>{parameter} is set to {chosen}, but the file gives {stated} for {band}. To follow the file, choose Automatic.</source><translation>{parameter}设为 {chosen}，但文件为{band}给出的是 {stated}。若要以文件为准，请选择“自动”。</translation></message>
<message><source>{parameter}: choose a field of “{layer}”.</source><translation>{parameter}：请选择“{layer}”的一个字段。</translation></message>
<message><source>{parameter}: choose a field of “{layer}”. It may be {fields}.</source><translation>{parameter}：请选择“{layer}”的一个字段。可能是{fields}。</translation></message>
<message><source>{parameter}: no field of “{layer}” looks like a level. Choose one.</source><translation>{parameter}：“{layer}”中没有像水位的字段。请选择一个。</translation></message>
<message><source>{parameter}: {band} is read in {unit} by {origin}, with {offset} m added.</source><translation>{parameter}：{band}按{origin}以{unit}读取，并加上 {offset} m。</translation></message>
<message><source>{parameter}: “{field}” is read in {unit}.</source><translation>{parameter}：“{field}”按 {unit} 读取。</translation></message>
<message><source>{parameter}: “{layer}” has no field “{field}”.</source><translation>{parameter}：“{layer}”没有字段“{field}”。</translation></message>
<message><source>{parameter}: “{path}” is not a picture that can be read.</source><translation>{parameter}：“{path}”不是可读取的图片。</translation></message>
<message><source>{problem} Feature ids: {names}.</source><translation>{problem} 要素 ID：{names}。</translation></message>
<message><source>{rate} frames a second</source><translation>每秒 {rate} 帧</translation></message>
<message><source>{seen} within {range}</source><translation>{range} 内{seen}</translation></message>
<message><source>{seen}: {sites}</source><translation>{seen}：{sites}</translation></message>
<message><source>{source} gives no usable {parameter}, so the fixed value ({value}) is used.</source><translation>{source} 没有给出可用的 {parameter}，因此使用固定值（{value}）。</translation></message>
<message><source>{source} gives no usable {parameter}.</source><translation>{source} 没有给出可用的 {parameter}。</translation></message>
<message><source>{time}, solar time</source><translation>{time}，太阳时</translation></message>
<message><source>{value} at {height} m above sea level, range {range} km, tilt {tilt}°</source><translation>{value}，海拔 {height} m，距离 {range} km，仰角 {tilt}°</translation></message>
<message><source>{value} is neither true nor false</source><translation>{value} 既不是 true 也不是 false</translation></message>
<message><source>{value} is not a colour</source><translation>{value} 不是颜色</translation></message>
<message><source>{value} is not a dict of numbers, lists and colours</source><translation>{value} 不是由数字、列表和颜色组成的字典</translation></message>
<message><source>{value} is not a direction such as 270, SE or 50;110</source><translation>{value} 不是 270、SE 或 50;110 这样的方向</translation></message>
<message><source>{value} is not a number</source><translation>{value} 不是数字</translation></message>
<message><source>{value} is not a time of day such as 18:00</source><translation>{value} 不是 18:00 这样的时刻</translation></message>
<message><source>{value} is not a time such as 2024-05-31 18:00</source><translation>{value} 不是 2024-05-31 18:00 这样的时间</translation></message>
<message><source>{value} is not a time zone such as CET or +01:00</source><translation>{value} 不是 CET 或 +01:00 这样的时区</translation></message>
<message><source>{value} is not a unit of length</source><translation>{value} 不是长度单位</translation></message>
<message><source>{value} is not a weather code such as -RA or +TSRA</source><translation>{value} 不是 -RA 或 +TSRA 这样的天气代码</translation></message>
<message><source>{value} is not a {kind} layer</source><translation>{value} 不是{kind}图层</translation></message>
<message><source>{value} is not between {low} and {high}</source><translation>{value} 不在 {low} 到 {high} 之间</translation></message>
<message><source>{value} is not one of {options}</source><translation>{value} 不是 {options} 之一</translation></message>
<message><source>{value} is not text</source><translation>{value} 不是文本</translation></message>
<message><source>{value} marks a gap</source><translation>{value} 表示缺测</translation></message>
<message><source>{value} may be one number or two; separate numbers with semicolons</source><translation>{value} 可能是一个数或两个数；请用分号分隔各数</translation></message>
<message><source>{value} may be {readings}; write the year first, with four digits</source><translation>{value} 可能是 {readings}；请把四位年份写在最前面</translation></message>
<message><source>{value} may be {small} or {large}; write no mark between thousands</source><translation>{value} 可能是 {small} 或 {large}；请不要使用千位分隔符</translation></message>
<message><source>{why}. {label} takes a number between {low} and {high}.</source><translation>{why}。{label} 须为 {low} 到 {high} 之间的数。</translation></message>
<message><source>{zone} may be {readings}; write the offset in its place</source><translation>{zone} 可能是 {readings}；请改写为时差</translation></message>
<message><source>“{field}” is read in feet, as it rises in a transponder's steps of 25. To change that, choose the unit of its heights.</source><translation>“{field}”按应答机的 25 为步长变化，因此按英尺读取。如需更改，请选择高度单位。</translation></message>
<message><source>“{layer}” cannot be edited.</source><translation>无法编辑“{layer}”。</translation></message>
<message><source>“{layer}” cannot be read as numbers.</source><translation>无法将“{layer}”读取为数值。</translation></message>
<message><source>“{layer}” gives {parameters}.</source><translation>“{layer}”提供 {parameters}。</translation></message>
<message><source>“{layer}” has an elevation scale of 0.</source><translation>“{layer}”的高程比例为 0。</translation></message>
<message><source>“{layer}” has more than {limit} tiles in one place. Take a smaller area.</source><translation>“{layer}”在一处的瓦片超过 {limit} 个。请缩小范围。</translation></message>
<message><source>“{layer}” has no CRS, so it is taken to be in {crs}, like the features.</source><translation>“{layer}”没有坐标系，因此按与要素相同的 {crs} 处理。</translation></message>
<message><source>“{layer}” has no CRS, so it is taken to be in {crs}, like the project.</source><translation>“{layer}”没有坐标系，因此视为与工程相同的 {crs}。</translation></message>
<message><source>“{layer}” has no CRS, so it is taken to be in {crs}.</source><translation>“{layer}”没有坐标系，因此按 {crs} 处理。</translation></message>
<message><source>“{layer}” has no CRS. Set the model's.</source><translation>“{layer}”没有坐标参照系。请设置模型的坐标参照系。</translation></message>
<message><source>“{layer}” has no band {number}.</source><translation>“{layer}”没有波段 {number}。</translation></message>
<message><source>“{layer}” has no camera {id}.</source><translation>“{layer}”中没有摄像机 {id}。</translation></message>
<message><source>“{layer}” has no field of times such as 2024-05-31 18:00. A spreadsheet's serial numbers must be saved as dates.</source><translation>“{layer}”没有 2024-05-31 18:00 这样的时间字段。电子表格的日期序列号须保存为日期。</translation></message>
<message><source>“{layer}” has no geometry. Choose a layer under {parameter}.</source><translation>“{layer}”没有几何。请在 {parameter} 中选择图层。</translation></message>
<message><source>“{layer}” has no group of depths or water levels. Its groups are: {names}.</source><translation>“{layer}”没有水深或水位数据组。其数据组为：{names}。</translation></message>
<message><source>“{layer}” has no polygons.</source><translation>“{layer}”中没有多边形。</translation></message>
<message><source>“{layer}” has no position on the map, as is usual for a radar's polar sweep or a plain picture. Use a gridded product, or georeference it.</source><translation>“{layer}”在地图上没有位置，雷达极坐标扫描或普通图片通常如此。请使用网格化产品，或对其进行地理配准。</translation></message>
<message><source>“{layer}” has no readings in “{field}”.</source><translation>“{layer}”的“{field}”中没有读数。</translation></message>
<message><source>“{layer}” has no readings.</source><translation>“{layer}”中没有观测值。</translation></message>
<message><source>“{layer}” has no track with two usable positions.</source><translation>“{layer}”中没有含两个可用位置的轨迹。</translation></message>
<message><source>“{layer}” has one band, and wind takes two. Choose a second raster.</source><translation>“{layer}”只有一个波段，而风需要两个。请选择第二栅格。</translation></message>
<message><source>“{layer}” has over {most} km of lines and outlines. Filter it to the area.</source><translation>“{layer}”的线和轮廓超过 {most} km。请过滤到该区域。</translation></message>
<message><source>“{layer}” has two levels at {time}: {first} m and {second} m.</source><translation>“{layer}”在 {time} 有两个水位：{first} m 和 {second} m。</translation></message>
<message><source>“{layer}” holds several gauges in “{field}”: {names}. Enter one as Gauge, or take Gauge from a field of the source.</source><translation>“{layer}”的“{field}”中有多个水位站：{names}。请在“水位站”中输入一个，或从数据源的字段获取。</translation></message>
<message><source>“{layer}” is a temporary layer, which a layer definition cannot carry to another project. Save it to a file first.</source><translation>“{layer}”是临时图层，图层定义无法将其带到其他工程。请先将其保存为文件。</translation></message>
<message><source>“{layer}” is in {band} by its band, but in {crs} by its vertical CRS.</source><translation>“{layer}”按其波段以{band}为单位，按其垂直坐标系却以{crs}为单位。</translation></message>
<message><source>“{layer}” is in {stated} by {origin}, but is read in {used} by {setting}.</source><translation>“{layer}”按{origin}以{stated}为单位，但按{setting}以{used}读取。</translation></message>
<message><source>“{layer}” is in “{unit}”, which is not a unit of height.</source><translation>“{layer}”的单位是“{unit}”，这不是高度单位。</translation></message>
<message><source>“{layer}” is not a {effect} effect.</source><translation>“{layer}”不是{effect}效果。</translation></message>
<message><source>“{layer}” is read in cells of {cell} m.</source><translation>“{layer}”按 {cell} m 的像元读取。</translation></message>
<message><source>“{layer}” is the terrain.</source><translation>“{layer}”是地形。</translation></message>
<message><source>“{layer}” is too small or too far away to see.</source><translation>“{layer}”太小或太远，无法看到。</translation></message>
<message><source>“{layer}” may be in {first} or in {second}.</source><translation>“{layer}”的单位可能是{first}，也可能是{second}。</translation></message>
<message><source>“{layer}” may hold dBZ or a rain rate.</source><translation>“{layer}”存放的可能是 dBZ，也可能是雨强。</translation></message>
<message><source>“{layer}” needs one radar file or folder for this.</source><translation>为此“{layer}”需要一个雷达文件或文件夹。</translation></message>
<message><source>“{layer}” reaches no ground at these times.</source><translation>“{layer}”在这些时刻未波及任何地面。</translation></message>
<message><source>“{layer}” reads a table that has been removed from the project. Load the table again, and add the effect to it.</source><translation>“{layer}”读取的表已从工程中移除。请重新加载该表，并为其添加效果。</translation></message>
<message><source>“{layer}”, field “{field}”, feature {id}: {cause}.</source><translation>“{layer}”，字段“{field}”，要素 {id}：{cause}。</translation></message>
<message><source>“{layer}”, field “{field}”, line {id}: {cause}.</source><translation>“{layer}”，字段“{field}”，第 {id} 行：{cause}。</translation></message>
<message><source>“{layer}”: the fields “{x}” and “{y}” do not hold decimal degrees.</source><translation>“{layer}”：字段“{x}”和“{y}”的值不是十进制度。</translation></message>
<message><source>“{path}” cannot be read as a table: {cause}.</source><translation>“{path}”无法作为表读取：{cause}。</translation></message>
<message><source>“{path}” could not be written as a picture.</source><translation>无法将“{path}”写为图片。</translation></message>
<message><source>“{path}” could not be written whole. The disk may be full.</source><translation>无法完整写入“{path}”。磁盘可能已满。</translation></message>
<message><source>“{path}” holds more than {limit} files. Choose a folder with fewer.</source><translation>“{path}”中的文件超过 {limit} 个。请选择文件较少的文件夹。</translation></message>
<message><source>“{path}” holds no radar files.</source><translation>“{path}”中没有雷达文件。</translation></message>
<message><source>“{path}” is larger than {limit} MB. Save a shorter period.</source><translation>“{path}”大于 {limit} MB。请保存较短的时段。</translation></message>
<message><source>“{path}” is not a program. Correct or clear the ffmpeg setting under Settings &gt; Options &gt; Processing &gt; Providers &gt; Effects 3D.</source><translation>“{path}”不是程序。请在 设置 &gt; 选项 &gt; 数据处理 &gt; 提供者 &gt; Effects 3D 中更正或清空 ffmpeg 设置。</translation></message>
<message><source>“{wanted}” is not among the radar's fields, which are {fields}.</source><translation>雷达的字段中没有“{wanted}”，现有字段为 {fields}。</translation></message>
</context>
</TS>
