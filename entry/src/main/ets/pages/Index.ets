import { AppModel } from '../app/AppModel';
import { RunningApp } from '../app/RunningApp';
import { Area } from '../app/Workspace';
import { ChatPage } from '../chat/ChatPage';
import { ConnectionPage } from '../connection/ConnectionPage';
import { SignedOut } from '../connection/SignedOut';
import { Icon } from '../design/Icons';
import { MAX_PAGE_WIDTH, Palette, Tone } from '../design/Theme';
import { DetailsPage } from '../details/DetailsPage';
import { MediaPage } from '../media/MediaPage';
import { ToolsPage } from '../tools/ToolsPage';

@Entry
@ComponentV2
struct Index {
  private app: AppModel = RunningApp.model;

  @Builder
  tab(area: Area, glyph: Resource, label: Resource) {
    Column({ space: 3 }) {
      Stack({ alignContent: Alignment.TopEnd }) {
        Icon({ glyph: glyph, extent: 24, tint: this.app.area === area ? Palette.accent : Palette.muted })
        if (area === Area.Chat && (this.app.workspace?.requests.waiting.length ?? 0) > 0) {
          Row().width(9).height(9).borderRadius(5).backgroundColor(Tone.danger.ink);
        }
      }
      Text(label)
        .fontSize(11)
        .fontWeight(FontWeight.Medium)
        .fontColor(this.app.area === area ? Palette.accent : Palette.muted)
    }
    .id(`tab-${area}`)
    .width('100%')
    .height('100%')
    .justifyContent(FlexAlign.Center);
  }

  @Builder
  page(area: Area) {
    if (area === Area.Connection) {
      ConnectionPage({ app: this.app });
    } else if (this.app.workspace === undefined) {
      SignedOut({ app: this.app });
    } else if (area === Area.Chat) {
      ChatPage({ app: this.app, workspace: this.app.workspace });
    } else if (area === Area.Details) {
      DetailsPage({ workspace: this.app.workspace });
    } else if (area === Area.Media) {
      MediaPage({ app: this.app, workspace: this.app.workspace });
    } else {
      ToolsPage({ app: this.app, workspace: this.app.workspace });
    }
  }

  build() {
    Column() {
      Tabs({ barPosition: BarPosition.End, index: this.app.area }) {
        TabContent() {
          this.page(Area.Chat)
        }.tabBar(this.tab(Area.Chat, $r('app.media.ic_chat'), $r('app.string.area_chat')))
        TabContent() {
          this.page(Area.Connection)
        }.tabBar(this.tab(Area.Connection, $r('app.media.ic_connection'), $r('app.string.area_connection')))
        TabContent() {
          this.page(Area.Details)
        }.tabBar(this.tab(Area.Details, $r('app.media.ic_details'), $r('app.string.area_details')))
        TabContent() {
          this.page(Area.Media)
        }.tabBar(this.tab(Area.Media, $r('app.media.ic_image'), $r('app.string.area_media')))
        TabContent() {
          this.page(Area.Tools)
        }.tabBar(this.tab(Area.Tools, $r('app.media.ic_tools'), $r('app.string.area_tools')))
      }
      .constraintSize({ maxWidth: MAX_PAGE_WIDTH })
      .barHeight(this.app.keyboardOpen ? 0 : 58)
      .barBackgroundColor(Palette.surface)
      .scrollable(false)
      .animationDuration(0)
      .onChange((index: number) => this.app.show(index))
    }
    .width('100%')
    .height('100%')
    .backgroundColor(Palette.page)
    // Only the colour reaches under the system's bars. The content stays inside the safe area.
    .expandSafeArea([SafeAreaType.SYSTEM], [SafeAreaEdge.TOP, SafeAreaEdge.BOTTOM]);
  }
}
